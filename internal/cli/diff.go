package cli

import (
	"context"

	"ccjump/internal/checkpoint"
)

type diffCmd struct {
	idArg
	To count `placeholder:"N" help:"Compare with checkpoint N, rather than with each file before its first edit."`
}

func (diffCmd) Help() string { return example("ccjump diff 10e2 --to 3") }

func (c diffCmd) Run(ctx context.Context, a *app) error {
	e, history, err := c.fileHistory(ctx, a)
	if err != nil {
		return err
	}
	options := []checkpoint.DiffOption{checkpoint.RelativeTo(e.Cwd)}
	if a.isTerminal(a.Stdout) {
		options = append(options, checkpoint.ForTerminal(a.colourful()))
	}
	if len(history.Originals)+len(history.Edited) == 0 {
		a.say("The session edited no files. " + checkpoint.Untracked)
	}
	return checkpoint.Diff(ctx, a.Stdout, history, int(c.To), options...)
}
