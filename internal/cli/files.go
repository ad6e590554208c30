package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"ccjump/internal/checkpoint"
	"ccjump/internal/library"
	"ccjump/internal/render"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

func (c idArg) fileHistory(ctx context.Context, a *app) (library.Entry, session.FileHistory, error) {
	e, err := a.library.Find(ctx, c.ID)
	if err != nil {
		return e, session.FileHistory{}, err
	}
	history, err := e.FileHistory()
	return e, history, err
}

type filesCmd struct {
	idArg
	JSON bool `help:"Print JSON."`
}

func (filesCmd) Help() string { return example("ccjump files 10e2") }

func (c filesCmd) Run(ctx context.Context, a *app) error {
	e, history, err := c.fileHistory(ctx, a)
	if err != nil {
		return err
	}
	files := checkpoint.Changes(ctx, history)
	if c.JSON {
		return a.printJSON(map[string]any{"files": orEmpty(files), "checkpoints": orEmpty(history.Checkpoints)})
	}
	changes := a.newTable("STATUS", "ADDED", "REMOVED", "FILE")
	for _, file := range files {
		note := text.Flatten(file.Note)
		if !file.Restorable {
			note = text.Join(": ", "not restorable", note)
		}
		changes.add(row{cells: changeCells(file.Status, file.Added, file.Removed, render.Path(file.Path, e.Cwd, a.settings.Home)), aside: note})
	}
	if len(files) == 0 {
		fmt.Fprintln(a.Stdout, "No changed files are on record.")
	}
	checkpoints := a.newTable("CHECKPOINT", "AGE", "BEFORE THE PROMPT")
	for _, point := range history.Checkpoints {
		r := row{cells: []cell{{strconv.Itoa(point.Number), plain}, {render.Age(point.Time, a.Now()), faint}, {text.Flatten(point.Prompt), plain}}}
		if !point.Recorded {
			r.aside = "no snapshot"
		}
		checkpoints.add(r)
	}
	err = changes.print()
	fmt.Fprintln(a.Stdout)
	return a.tell(checkpoint.Untracked, cmp.Or(err, checkpoints.print()))
}

// orEmpty makes JSON say [] rather than null.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

func changeCells(what string, added, removed int, path string) []cell {
	if added+removed == 0 {
		return []cell{{what, plain}, {}, {}, {path, plain}}
	}
	return []cell{{what, plain}, {"+" + strconv.Itoa(added), green}, {"-" + strconv.Itoa(removed), red}, {path, plain}}
}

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
	if columns(a.Stdout) > 0 {
		options = append(options, checkpoint.ForTerminal(a.colourful()))
	}
	if len(history.Originals) == 0 {
		a.say("The session has no backups to compare with; `ccjump files " + e.Ref + "` lists what it touched.")
	}
	return checkpoint.Diff(ctx, a.Stdout, history, int(c.To), options...)
}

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
	e, err := a.library.Find(ctx, c.ID)
	if err != nil {
		return err
	}
	var plan checkpoint.Plan
	if c.Undo {
		plan, err = a.actor.PlanUndo(&e)
	} else {
		plan, err = a.actor.PlanRewind(&e, int(c.To))
	}
	if err != nil || len(plan.Steps) == 0 {
		return a.tell("The files are already in that state.", err)
	}
	if err := a.printPlan(&e, plan); err != nil {
		return err
	}
	if !c.Yes && (!a.interactive() || !a.confirm("Change these files?")) {
		return a.tell("Nothing was changed. Add --yes to carry out this plan.", nil)
	}
	if e, err = a.library.Find(ctx, e.ID); err != nil {
		return err
	}
	steps, err := a.actor.Rewind(&e, plan)
	for _, step := range steps {
		if step.Err != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", render.Path(step.Path, e.Cwd, a.settings.Home), step.Err))
		}
	}
	if done := slices.DeleteFunc(steps, func(step checkpoint.Step) bool { return step.Err != nil }); len(done) > 0 {
		a.say("Changed " + text.Count(len(done), "file") + ". `ccjump rewind " + e.Ref + " --undo` takes that back.")
	}
	return err
}

func (a *app) printPlan(e *library.Entry, plan checkpoint.Plan) error {
	t := a.newTable("PLAN", "ADDS", "REMOVES", "FILE")
	t.width = 0 // what is to be confirmed is never cut short
	for _, step := range plan.Steps {
		r := row{cells: changeCells(string(step.Action), step.Added, step.Removed, render.Path(step.Path, e.Cwd, a.settings.Home))}
		if step.Err != nil {
			r.cells[0], r.aside = cell{"skip", red}, text.Flatten(step.Err.Error())
		}
		t.add(r)
	}
	return t.print()
}
