package cli

import (
	"context"
	"errors"

	"ccjump/internal/action"
	"ccjump/internal/library"
	"ccjump/internal/session"
)

// idArg is the session that a command is about.
type idArg struct {
	ID string `arg:"" help:"A session's id, or its start."`
}

func (c idArg) find(ctx context.Context, a *app) (*library.Entry, error) {
	e, err := a.library.Find(ctx, c.ID)
	if errors.Is(err, library.ErrNoSession) { // perhaps for a cause that a reading reports
		err = errors.Join(a.read(ctx, library.Freshness{}, func(*library.View) error { return nil }), err)
	}
	return &e, err
}

// do hands the session to the same handler that a launcher's row would reach.
func (c idArg) do(ctx context.Context, a *app, verb action.Verb) error {
	e, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	return a.tell(a.actor.DoFor(ctx, verb, e))
}

func (c idArg) fileHistory(ctx context.Context, a *app) (*library.Entry, session.FileHistory, error) {
	e, err := c.find(ctx, a)
	if err != nil {
		return e, session.FileHistory{}, err
	}
	history, err := e.FileHistory()
	return e, history, err
}
