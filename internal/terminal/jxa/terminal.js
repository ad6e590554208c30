// Terminal's tabs have no id, so the tty serves as one. A tab whose shell has ended may still
// name a tty that a newer tab now has, and some windows have no tabs to ask for.
function ttysOf(window) {
  const processes = attempt(() => window.tabs.processes());
  return processes ? window.tabs.tty().map((tty, t) => (processes[t].length ? tty : null)) : [];
}

function list(app) {
  return app.windows().flatMap(ttysOf).filter(Boolean).map((tty) => ({ id: tty, tty }));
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
