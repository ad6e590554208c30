package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"ccjump/internal/checkpoint"
	"ccjump/internal/render"
	"ccjump/internal/text"
)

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
	changes := a.newTable("STATUS", "ADDED", "REMOVED", "FILE").numbers(1, 2)
	for _, file := range files {
		note := file.Note
		if !file.Restorable {
			note = text.Join(": ", "not restorable", note)
		}
		changes.add(row{cells: changeCells(file.Status, file.Added, file.Removed, render.Path(file.Path, e.Cwd, a.settings.Home)), aside: note})
	}
	if len(files) == 0 {
		fmt.Fprintln(a.Stdout, "No changed files are on record.")
	}
	checkpoints := a.newTable("CHECKPOINT", "AGE", "BEFORE THE PROMPT").numbers(1)
	for _, point := range history.Checkpoints {
		r := row{cells: []cell{{strconv.Itoa(point.Number), plain}, {render.Age(point.Time, a.Now()), faint}, {point.Prompt, plain}}}
		if !point.Recorded {
			r.aside = "no snapshot"
		}
		checkpoints.add(r)
	}
	err = changes.print()
	if len(history.Checkpoints) > 0 {
		fmt.Fprintln(a.Stdout)
	}
	return a.tell(checkpoint.Untracked, cmp.Or(err, checkpoints.print()))
}

func changeCells(what string, added, removed int, name string) []cell {
	if added+removed == 0 {
		return []cell{{what, plain}, {}, {}, {name, plain}}
	}
	return []cell{{what, plain}, {"+" + strconv.Itoa(added), green}, {"-" + strconv.Itoa(removed), red}, {name, plain}}
}
