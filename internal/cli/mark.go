package cli

import (
	"context"

	"ccjump/internal/action"
)

type pinCmd struct{ idArg }

func (pinCmd) Help() string { return example("ccjump pin 10e2") }

func (c pinCmd) Run(ctx context.Context, a *app) error { return c.do(ctx, a, action.Pin) }

type unpinCmd struct{ idArg }

func (unpinCmd) Help() string { return example("ccjump unpin 10e2") }

func (c unpinCmd) Run(ctx context.Context, a *app) error { return c.do(ctx, a, action.Unpin) }

type hideCmd struct{ idArg }

func (hideCmd) Help() string { return example("ccjump hide 10e2", "ccjump list is:hidden") }

func (c hideCmd) Run(ctx context.Context, a *app) error { return c.do(ctx, a, action.Hide) }

type unhideCmd struct{ idArg }

func (unhideCmd) Help() string { return example("ccjump unhide 10e2") }

func (c unhideCmd) Run(ctx context.Context, a *app) error { return c.do(ctx, a, action.Unhide) }
