package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"ccjump/internal/action"
	"ccjump/internal/run"
	"ccjump/internal/shell"
)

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
	argv := a.actor.Desk.InShell(a.settings.Shell.Line(c))
	program, err := a.Runner.LookPath(argv[0])
	if err == nil {
		err = syscall.Exec(program, argv, run.CleanEnv(os.Environ()))
	}
	return fmt.Errorf("cannot start your shell: %w", err)
}
