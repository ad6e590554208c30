package cli

import (
	"cmp"
	"context"
)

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
