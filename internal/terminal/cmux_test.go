package terminal

import (
	"testing"
	"testing/synctest"

	"ccjump/internal/proc/proctest"
)

var cmuxCLI = inApplications(cmux())

func TestCmuxFocus(t *testing.T) {
	const tree = `{"windows":[{"ref":"window:1","workspaces":[
		{"ref":"workspace:1","panes":[{"surfaces":[{"ref":"surface:1","title":"zsh","tty":"ttys001"}]}]},
		{"ref":"workspace:2","panes":[
			{"surfaces":[{"ref":"surface:2","title":"Docs","tty":null}]},
			{"surfaces":[{"ref":"surface:3","title":"✳ Login","tty":"ttys010"}]}]}]}]}`
	for tty, hint := range map[string]Hint{"/dev/ttys010": {}, "/dev/ttys011": {Title: "Login"}} {
		d, stub := mac(t, cmux())
		stub.Expect(cmuxCLI, "tree", "--all", "--json").Prints(tree)
		stub.Expect(cmuxCLI, "select-workspace", "--workspace", "workspace:2")
		stub.Expect(cmuxCLI, "focus-panel", "--panel", "surface:3", "--workspace", "workspace:2")
		stub.Expect(cmuxCLI, "focus-window", "--window", "window:1")
		stub.Expect("open", "-b", "com.cmuxterm.app")
		outcomeOf(d.Focus(t.Context(), Host{App: "cmux", TTY: tty}, hint)).isSilent(t)
	}
}

func TestCmuxWithItsSocketClosed(t *testing.T) {
	d, stub := mac(t, cmux())
	d.Procs = proctest.Fake{
		10: process(1, "cmux", "", ""),
		11: process(10, "claude", "/dev/ttys001", "", "CMUX_WORKSPACE_ID=W", "CMUX_SURFACE_ID=S"),
		12: process(10, "claude", "/dev/ttys002", ""),
	}
	hosts := d.Locate(t.Context(), 11, 12)

	stub.Expect(cmuxCLI, "tree", "--all", "--json").Fails("Access denied")
	stub.Expect("open", "cmux://workspace/W/surface/S")
	outcomeOf(d.Focus(t.Context(), hosts[11], Hint{})).isSilent(t)

	stub.Expect(cmuxCLI, "tree", "--all", "--json").Fails("Broken pipe")
	stub.Expect("open", "-b", "com.cmuxterm.app")
	outcomeOf(d.Focus(t.Context(), hosts[12], Hint{})).fails(t, "set the socket mode to Automation")

	stub.Expect("open", "-b", "com.cmuxterm.app")
	stub.Expect(cmuxCLI, "ping").Fails("ERROR: Access denied")
	outcomeOf(d.Launch(t.Context(), Launch{App: "cmux", Command: resume})).fails(t, "set the socket mode to Automation")
}

func TestCmuxLaunchWaitsForTheApp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, stub := mac(t, cmux())
		stub.Expect("open", "-b", "com.cmuxterm.app")
		stub.Expect(cmuxCLI, "ping").Fails("Socket not found")
		stub.Expect(cmuxCLI, "ping")
		stub.Expect(cmuxCLI, "new-workspace", "--cwd", awkwardDir, "--command", resumeLine).Prints("OK workspace:4\n")
		stub.Expect(cmuxCLI, "select-workspace", "--workspace", "workspace:4").Fails("no such workspace")
		// The session has started, so this must not be an error.
		outcomeOf(d.Launch(t.Context(), Launch{App: "cmux", Command: resume})).notes(t, "The tab is open")
	})
}
