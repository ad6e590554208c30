package cli

import (
	"context"
	"errors"

	"ccjump/internal/checkpoint"
	"ccjump/internal/library"
	"ccjump/internal/render"
)

type rewindCmd struct {
	idArg
	To   count `placeholder:"N" help:"The checkpoint, as numbered by the files command."`
	Undo bool  `help:"Take back the latest rewind."`
	Yes  bool  `help:"Do not ask first."`
}

func (rewindCmd) Help() string {
	return example("ccjump rewind 10e2 --to 3", "ccjump rewind 10e2 --undo")
}

func (c rewindCmd) Validate() error {
	if c.Undo == (c.To > 0) {
		return errors.New("give either --to with a checkpoint's number, from 1, or --undo")
	}
	return nil
}

func (c rewindCmd) Run(ctx context.Context, a *app) error {
	e, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	var plan checkpoint.Plan
	if c.Undo {
		plan, err = a.actor.PlanUndo(e)
	} else {
		plan, err = a.actor.PlanRewind(e, int(c.To))
	}
	switch {
	case err != nil:
		return err
	case len(plan.Steps) == 0:
		return a.tell("The files are already in that state.", nil)
	}
	if err := a.printPlan(e, plan); err != nil {
		return err
	}
	if !c.Yes && (!a.interactive() || !a.confirm("Change these files?")) {
		return a.tell("Nothing was changed. Add --yes to carry out this plan.", nil)
	}
	message, err := a.actor.Rewind(ctx, e, plan)
	a.say(message)
	return err
}

func (a *app) printPlan(e *library.Entry, plan checkpoint.Plan) error {
	t := a.newTable("PLAN", "ADDS", "REMOVES", "FILE").numbers(1, 2)
	t.width = 0 // what is to be confirmed is never cut short
	for _, step := range plan.Steps {
		r := row{cells: changeCells(string(step.Action), step.Added, step.Removed, render.Path(step.Path, e.Cwd, a.settings.Home))}
		if step.Err != nil {
			r.cells[0], r.aside = cell{"skip", red}, step.Err.Error()
		}
		t.add(r)
	}
	return t.print()
}
