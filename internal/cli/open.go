package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"ccjump/internal/action"
	"ccjump/internal/run"
	"ccjump/internal/shell"
	"ccjump/internal/terminal"
)

// tabFlags override the settings for a new tab.
type tabFlags struct {
	Terminal terminalName `placeholder:"NAME" help:"The terminal to open it in."`
	Window   bool         `help:"Open a window rather than a tab."`
}

func (f tabFlags) apply(a *app) {
	if f.Terminal != "" {
		a.settings.Terminal = string(f.Terminal)
	}
	a.settings.Window = a.settings.Window || f.Window
}

type terminalName string

func (n terminalName) Validate() error {
	if n != "" && !slices.Contains(terminal.Names(), string(n)) {
		return fmt.Errorf("%q is not one of %s", string(n), strings.Join(terminal.Names(), ", "))
	}
	return nil
}

type openCmd struct {
	idArg
	tabFlags
}

func (openCmd) Help() string { return example("ccjump open 10e2") }

func (c openCmd) Run(ctx context.Context, a *app) error {
	c.apply(a)
	return c.do(ctx, a, action.Open)
}

type focusCmd struct{ idArg }

func (focusCmd) Help() string { return example("ccjump focus 10e2") }

func (c focusCmd) Run(ctx context.Context, a *app) error { return c.do(ctx, a, action.Focus) }

type resumeCmd struct {
	idArg
	Fork     bool `xor:"held" help:"Continue in a copy, and leave the session as it is."`
	Here     bool `help:"Resume in this terminal."`
	Takeover bool `xor:"held" help:"If it is running, end that process first."`
	Force    bool `help:"With --takeover, end it even while it is working."`
	tabFlags
}

func (resumeCmd) Help() string {
	return example("ccjump resume 10e2", "ccjump resume 10e2 --takeover --here")
}

func (c resumeCmd) Validate() error {
	switch {
	case c.Force && !c.Takeover:
		return errors.New("--force goes with --takeover")
	case c.Here && c.tabFlags != tabFlags{}:
		return errors.New("--here opens no tab, so it cannot go with --terminal or --window")
	}
	return nil
}

func (c resumeCmd) Run(ctx context.Context, a *app) error {
	c.apply(a)
	e, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	how := action.Resumption{Fork: c.Fork, Takeover: c.Takeover, Force: c.Force}
	if c.Here {
		how.Here = a.become
	}
	return a.tell(a.actor.Resume(ctx, e, how))
}

// become replaces this process with the user's shell, running c.
func (a *app) become(c shell.Command, note string) error {
	a.say(note)
	argv := a.settings.Shell.Interactive(a.settings.Shell.Line(c))
	program, err := a.Runner.LookPath(argv[0])
	if err == nil {
		err = syscall.Exec(program, argv, run.CleanEnv(os.Environ()))
	}
	return fmt.Errorf("cannot start your shell: %w", err)
}

type copyCmd struct {
	idArg
	Print bool `help:"Print the command instead."`
}

func (copyCmd) Help() string {
	return example("ccjump copy 10e2", `eval "$(ccjump copy 10e2 --print)"`)
}

func (c copyCmd) Run(ctx context.Context, a *app) error {
	if !c.Print {
		return c.do(ctx, a, action.Copy)
	}
	e, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	line, note, err := a.actor.Line(e)
	if err == nil {
		_, err = fmt.Fprintln(a.Stdout, line)
	}
	return a.tell(note, err)
}

type newCmd struct {
	Dir     path   `arg:"" default:"." help:"The folder; by default this one."`
	Agent   string `placeholder:"NAME" help:"The agent to start, if not claude."`
	Account string `placeholder:"NAME" help:"One of the accounts in your settings."`
	tabFlags
}

func (newCmd) Help() string { return example("ccjump new ~/src/api --account work") }

func (c newCmd) Run(ctx context.Context, a *app) error {
	c.apply(a)
	store, err := a.library.Store(c.Agent, c.Account)
	if err != nil {
		return err
	}
	dir, err := c.Dir.absolute(a)
	if err != nil {
		return err
	}
	return a.tell(a.actor.New(ctx, store, dir))
}

type editCmd struct {
	Dir    path   `arg:"" default:"." help:"The folder; by default this one."`
	Editor string `placeholder:"NAME" help:"code, cursor, zed, or a command."`
}

func (editCmd) Help() string { return example("ccjump edit ~/src/api --editor zed") }

func (c editCmd) Run(ctx context.Context, a *app) error {
	a.settings.Editor = cmp.Or(c.Editor, a.settings.Editor)
	dir, err := c.Dir.absolute(a)
	if err != nil {
		return err
	}
	return a.tell(a.actor.Edit(ctx, dir))
}

type reopenCmd struct {
	Print   bool `xor:"mode" help:"Only list them."`
	Yes     bool `xor:"mode" help:"On a terminal, do not ask first."`
	Dismiss bool `xor:"mode" help:"Stop offering them."`
	tabFlags
}

func (reopenCmd) Help() string { return example("ccjump reopen --print", "ccjump reopen") }

func (c reopenCmd) Run(ctx context.Context, a *app) error {
	c.apply(a)
	entries, err := a.actor.Interrupted(ctx)
	if err != nil || len(entries) == 0 {
		return a.tell("No sessions were ended by a restart, or all together.", err)
	}
	if c.Dismiss {
		return a.tell(a.actor.Dismiss(entries))
	}
	if err := a.printSessions(entries); err != nil || c.Print {
		return err
	}
	if !c.Yes && a.interactive() && !a.confirm("Reopen these, each in a tab?") {
		return a.tell("Nothing was reopened. `ccjump reopen --dismiss` stops offering them.", nil)
	}
	message, err := a.actor.Reopen(ctx, entries)
	a.say(message)
	return err
}
