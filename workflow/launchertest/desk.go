// Package launchertest gives the tests of Alfred's and Raycast's scripts a user's machine to run on.
package launchertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "ccjump/internal/cli" // so that a change to the binary invalidates the cached results of these tests
	"ccjump/internal/synth"
)

// Build compiles ccjump for this machine and returns its path.
func Build(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "ccjump")
	if out, err := exec.Command("go", "build", "-o", binary, "ccjump/cmd/ccjump").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}

// Desk is a home directory with a Claude Code store, in which the agent, the editor and the clipboard are stand-ins.
type Desk struct {
	Home  string
	Store *synth.Store
	Env   []string // all that a launcher passes on: no shell profile has been read

	t *testing.T
}

// NewDesk returns an empty desk.
func NewDesk(t *testing.T) *Desk {
	t.Helper()
	// The path is short because tmux's socket is under it, and real because $PWD is compared with it.
	root, err := filepath.EvalSymlinks("/tmp")
	must(t, err)
	root, err = os.MkdirTemp(root, "ccjump") //nolint:usetesting // see above
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })

	home, bin := filepath.Join(root, "a home"), filepath.Join(root, "bin")
	d := &Desk{Home: home, Store: synth.NewStore(filepath.Join(home, ".claude")), t: t}
	d.Env = []string{
		"HOME=" + home, "PATH=" + bin + ":/usr/bin:/bin", "SHELL=/bin/sh", "DISPLAY=:0", "TMUX_TMPDIR=" + root,
		"CCJUMP_TERMINAL=tmux", "CCJUMP_PROCESS_SCAN=off",
		"CCJUMP_CLAUDE_COMMAND=" + filepath.Join(bin, "claude"), "CCJUMP_EDITOR=" + filepath.Join(bin, "editor"),
	}
	must(t, os.Mkdir(home, 0o755))
	must(t, os.Mkdir(bin, 0o755))
	for name, body := range standIns {
		must(t, os.WriteFile(filepath.Join(bin, name), []byte(standInHeader+body), 0o755))
	}
	if tmux, err := exec.LookPath("tmux"); err == nil {
		must(t, os.Symlink(tmux, filepath.Join(bin, "tmux")))
	}
	return d
}

// Each stand-in leaves what it was given in a file of the home directory, for Received.
const standInHeader = `#!/bin/sh
record() { cat >"$HOME/$1.part" && mv "$HOME/$1.part" "$HOME/$1"; }
`

var standIns = map[string]string{
	"pbcopy": `record clipboard`,
	"xclip":  `record clipboard`,
	"editor": `printf '%s\n' "$*" | record editor`,
	"claude": `printf '%s\n' "$(pwd -P): $*" | record claude
case "$*" in *--print*)
	record prompt
	echo '{"type":"assistant","message":{"role":"assistant","content":[{"type":"text","text":"It is done."}]}}'
	echo '{"type":"result","subtype":"success","result":"It is done."}'
esac`,
}

// Received waits for a stand-in to be run and returns what it got: "clipboard", "editor", "claude" (its directory
// and arguments) or "prompt" (its input).
func (d *Desk) Received(name string) string {
	d.t.Helper()
	path := filepath.Join(d.Home, name)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if data, err := os.ReadFile(path); err == nil {
			must(d.t, os.Remove(path))
			return strings.TrimSpace(string(data))
		}
	}
	d.t.Fatalf("the stand-in for %s was not run", name)
	return ""
}

// Session starts a session in a project directory of that name.
func (d *Desk) Session(project string) *synth.Session {
	d.t.Helper()
	dir := filepath.Join(d.Home, "src", project)
	must(d.t, os.MkdirAll(dir, 0o755))
	return d.Store.Session(synth.Header{Cwd: dir})
}

// Command prepares a program to run on the desk.
func (d *Desk) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = d.Env
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
