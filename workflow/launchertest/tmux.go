package launchertest

import (
	"os/exec"
	"strconv"
	"strings"

	"ccjump/internal/synth"
)

// StartTmux starts the desk's own tmux server, or skips the test if tmux is not installed.
func (d *Desk) StartTmux() {
	d.t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		d.t.Skip("tmux is not installed")
	}
	// With no client, ccjump would open a real terminal to attach one. This one is in the server's own first window.
	d.tmux("-f", "/dev/null", "new-session", "-d", "-n", "first", "env -u TMUX tmux -C attach >/dev/null")
	d.t.Cleanup(func() { d.tmux("kill-server") })
	d.Await("a tmux client", func() bool { return d.tmux("list-clients") != "" })
}

// RunInWindow makes a session live in a background tmux window of that name.
func (d *Desk) RunInWindow(s *synth.Session, status synth.Status, window string) {
	d.t.Helper()
	pid, err := strconv.Atoi(d.tmux("new-window", "-d", "-n", window, "-P", "-F", "#{pane_pid}", "sleep", "3600"))
	must(d.t, err)
	must(d.t, s.Live(pid, status))
}

// CurrentWindow is the name of the tmux window in front.
func (d *Desk) CurrentWindow() string {
	d.t.Helper()
	return d.tmux("display-message", "-p", "#{window_name}")
}

func (d *Desk) tmux(args ...string) string {
	d.t.Helper()
	out, err := d.Command("tmux", args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("tmux %q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}
