package cli

import (
	"context"
	"errors"

	"ccjump/internal/action"
)

type keepCmd struct {
	IDs []string `arg:"" optional:"" name:"id" help:"Sessions' ids, or their starts."`
	All bool     `help:"Keep every session there is now. The keep_all setting keeps future ones too."`
}

func (keepCmd) Help() string { return example("ccjump keep 10e2 4c5e", "ccjump keep --all") }

func (c keepCmd) Validate() error {
	if c.All == (len(c.IDs) > 0) {
		return errors.New("give either sessions' ids or --all")
	}
	return nil
}

func (c keepCmd) Run(ctx context.Context, a *app) (err error) {
	if c.All {
		return a.tell(a.actor.KeepAll(ctx))
	}
	for _, id := range c.IDs {
		err = errors.Join(err, idArg{id}.do(ctx, a, action.Keep))
	}
	return err
}

type forgetCmd struct{ idArg }

func (forgetCmd) Help() string { return example("ccjump forget 10e2") }

func (c forgetCmd) Run(ctx context.Context, a *app) error { return c.do(ctx, a, action.Forget) }
