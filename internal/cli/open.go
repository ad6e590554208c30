package cli

import (
	"context"

	"ccjump/internal/action"
)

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
