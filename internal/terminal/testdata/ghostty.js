function configure(tab, configuration) {
  expectKeys(configuration, ["initialWorkingDirectory", "initialInput"]);
  Object.assign(tab.splits[0], { dir: configuration.initialWorkingDirectory, typed: configuration.initialInput });
}

dictionary = {
  bundleID: "com.mitchellh.ghostty",
  application: {
    elements: { windows: ["window", (app) => app.windows] },
    commands: {
      activate(app) {
        activate();
        if (app.windows.length === 0) addWindow();
      },
      newSurfaceConfiguration: () => ({}),
      newWindow(_, options) {
        expectKeys(options, ["withConfiguration"]);
        configure(addWindow().tabs[0], options.withConfiguration);
      },
      newTab(app, options) {
        expectKeys(options, ["in", "withConfiguration"]);
        if (app.fullscreen) fail(-10000, "Failed to create tab");
        configure(addTab(unwrap(options.in, "window")), options.withConfiguration);
        if (world.losesReply) fail(-1708, "Message not understood");
      },
      selectTab: (_, tab) => selectTab(unwrap(tab, "tab")),
      activateWindow: (_, window) => raiseWindow(unwrap(window, "window")),
      focus: (_, terminal) => selectSplit(unwrap(terminal, "terminal")),
    },
  },
  window: {
    elements: { tabs: ["tab", (window) => window.tabs] },
    read: { id: (window) => window.id },
  },
  tab: { elements: { terminals: ["terminal", (tab) => tab.splits] } },
  terminal: {
    read: {
      id: (t) => t.id,
      name: (t) => t.title,
      workingDirectory: (t) => t.dir,
      tty: (t) => (world.hidesTTYs ? fail(-1700, "Can't convert types") : t.tty), // as 1.3.1 does
    },
  },
};
