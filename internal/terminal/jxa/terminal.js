// Terminal's tabs have no id, so the tty serves as one. Some of its windows have no tabs to ask for.
function ttysOf(window) {
  return attempt(() => window.tabs.tty()) || [];
}

function list(app) {
  return app.windows().flatMap(ttysOf).map((tty) => ({ id: tty, tty }));
}

function focus(app, request) {
  const windows = app.windows();
  const [w, t] = position(windows.map((window) => ttysOf(window).map((tty) => [tty])), request.id);
  const window = app.windows.byId(windows[w].id());
  window.miniaturized = false;
  window.selectedTab = window.tabs[t];
  window.index = 1;
  app.activate();
}

// Always a window: Terminal has no command for a new tab, and `in` would type into an existing one.
function launch(app, request) {
  app.doScript(request.line);
  app.activate();
}
