package cli

import (
	"context"
	"fmt"

	"ccjump/internal/action"
)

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
