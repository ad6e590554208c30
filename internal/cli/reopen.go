package cli

import (
	"context"
)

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
	switch {
	case err != nil:
		return err
	case len(entries) == 0:
		return a.tell("No sessions were ended by a restart, or all together.", nil)
	case c.Dismiss:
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
