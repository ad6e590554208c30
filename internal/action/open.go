package action

import (
	"context"
	"errors"
	"fmt"
	"os"

	"ccjump/internal/agent"
	"ccjump/internal/library"
	"ccjump/internal/session"
	"ccjump/internal/shell"
	"ccjump/internal/terminal"
	"ccjump/internal/text"
)

// Open goes to a session: to its tab if it runs, and otherwise to a new one.
func (a *Actor) Open(ctx context.Context, e *library.Entry) (string, error) {
	switch {
	case e.State.Live():
		return a.Focus(ctx, e)
	case e.State == session.Expired && a.Accepts != nil &&
		a.Accepts(nameOf(e)+" has expired. Start a new session in "+a.tilde(e.Cwd)+"?"):
		return a.NewBeside(ctx, e)
	}
	return a.Resume(ctx, e, Resumption{})
}

// Focus brings a running session's tab to the front. A background job has none, so it gets one.
func (a *Actor) Focus(ctx context.Context, e *library.Entry) (string, error) {
	if !e.State.Live() {
		return "", fmt.Errorf("%s is not running; `ccjump open %s` resumes it", nameOf(e), e.Ref)
	}
	if jobOf(e) != "" {
		return a.Resume(ctx, e, Resumption{})
	}
	p := &e.Processes[0]
	// Located afresh: the list's answer may be seconds old, and a tmux client can move.
	host, alive := a.Desk.Locate(ctx, p.PID)[p.PID]
	if !alive {
		return "", fmt.Errorf("%s has just ended; open it again to resume it", nameOf(e))
	}
	return a.Desk.Focus(ctx, host, terminal.Hint{Title: e.Title, Dir: p.Cwd, SessionID: e.ID, Entrypoint: p.Entrypoint})
}

// Resumption is how to resume.
type Resumption struct {
	Fork     bool // continue in a copy
	Takeover bool // end the process that holds the session
	Force    bool // even in the middle of its work
	// Here, if set, runs the command in this terminal rather than a new tab.
	Here func(c shell.Command, note string) error
}

// Resume continues a session. It never gives one to a second process.
func (a *Actor) Resume(ctx context.Context, e *library.Entry, how Resumption) (string, error) {
	return a.resume(ctx, e, how, a.tabOrClipboard)
}

// An opener runs a command in a new tab. nearby is where the user's sessions run.
type opener func(ctx context.Context, c shell.Command, nearby []terminal.Host) (note string, err error)

func (a *Actor) resume(ctx context.Context, e *library.Entry, how Resumption, open opener) (message string, err error) {
	held := e.State.Live() && !how.Fork
	attach := held && !how.Takeover
	if attach && jobOf(e) == "" {
		return "", fmt.Errorf("%s is running%s: go to it with `ccjump focus %s`, or resume with --fork or --takeover", nameOf(e), whereOf(e), e.Ref)
	}
	dir, note, err := a.prepare(e, attach)
	if err != nil {
		return "", err
	}
	var claimed claim
	if !how.Fork && !attach {
		if claimed, err = a.claim(e); err != nil {
			return "", err
		}
	}
	defer func() { claimed.settle(err == nil) }()

	nearby := a.nearby(ctx) // before a takeover ends what may be the only clue to the user's terminal
	if held && how.Takeover {
		if err := a.takeOver(ctx, e, how, nearby); err != nil {
			return "", err
		}
	}
	c := a.resumeCommand(e, dir, how.Fork)
	if how.Here != nil {
		return "", how.Here(c, note)
	}
	more, err := open(ctx, c, nearby)
	if err != nil {
		return "", err
	}
	return text.Join(" ", note, more), nil
}

func whereOf(e *library.Entry) string {
	if e.Host == "" {
		return ""
	}
	return " in " + e.Host
}

// New starts a session in dir.
func (a *Actor) New(ctx context.Context, store *agent.Store, dir string) (string, error) {
	if err := a.ready(dir); err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", errors.Join(fmt.Errorf("%s is not a folder that can be entered", a.tilde(dir)), err)
	}
	return a.tabOrClipboard(ctx, a.command(store, dir, nil), a.nearby(ctx))
}

// NewBeside starts a session in the folder, and with the agent and account, of another.
func (a *Actor) NewBeside(ctx context.Context, e *library.Entry) (string, error) {
	return a.newNear(ctx, e.Store, e.Cwd)
}

func (a *Actor) newNear(ctx context.Context, store *agent.Store, dir string) (string, error) {
	folder, note, err := a.folderFor(dir)
	if err != nil {
		return "", err
	}
	more, err := a.New(ctx, store, folder)
	return text.Join(" ", note, more), err
}

func (a *Actor) nearby(ctx context.Context) (hosts []terminal.Host) {
	for _, p := range a.Library.Monitor.Running(ctx, a.Library.Stores) {
		hosts = append(hosts, p.Host)
	}
	return hosts
}

// Terminal names the terminal that a new tab would open in.
func (a *Actor) Terminal(ctx context.Context) (string, error) {
	return a.Desk.Choose(a.Library.Settings.Terminal, a.nearby(ctx))
}

// Tab runs a command in a new tab of the user's terminal.
func (a *Actor) Tab(ctx context.Context, c shell.Command) (note string, err error) {
	return a.tab(ctx, c, a.nearby(ctx))
}

func (a *Actor) tab(ctx context.Context, c shell.Command, nearby []terminal.Host) (note string, err error) {
	s := a.Library.Settings
	return a.Desk.Launch(ctx, terminal.Launch{App: s.Terminal, Nearby: nearby, Window: s.Window, Template: s.LaunchTemplate, Command: c})
}

// tabOrClipboard leaves the user the command when no tab opens.
func (a *Actor) tabOrClipboard(ctx context.Context, c shell.Command, nearby []terminal.Host) (note string, err error) {
	if note, err = a.tab(ctx, c, nearby); err == nil {
		return note, nil
	}
	line := a.Desk.Shell.Line(c)
	if a.Desktop.Copy(ctx, line) != nil {
		return "", fmt.Errorf("%w. Run this yourself: %s", err, line)
	}
	return "", fmt.Errorf("%w. Copied the command instead: paste it in a terminal", err)
}
