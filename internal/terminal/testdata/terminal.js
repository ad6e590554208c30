dictionary = {
  bundleID: "com.apple.Terminal",
  application: {
    elements: { windows: ["window", (app) => app.windows] },
    commands: {
      activate,
      doScript(_, text, options = {}) {
        expectKeys(options, []); // `in` exists, but types into a tab that may be in use
        addWindow().tabs[0].splits[0].typed = text + "\n";
      },
    },
  },
  window: {
    elements: { tabs: ["tab", (window) => window.tabs || fail(-1728, "Can't get tabs")] },
    read: { id: (window) => window.id },
    write: {
      miniaturized: (window, value) => (window.miniaturized = value),
      index: (window, value) => value === 1 && raiseWindow(window),
      selectedTab: (window, tab) => (window.selected = window.tabs.indexOf(unwrap(tab, "tab"))),
    },
  },
  tab: {
    read: { tty: (tab) => tab.splits[0].tty, processes: (tab) => (tab.splits[0].ended ? [] : ["login", "-zsh"]) },
  },
};
