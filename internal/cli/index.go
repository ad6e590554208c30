package cli

import (
	"context"
	"fmt"
	"syscall"

	"ccjump/internal/index"
	"ccjump/internal/library"
	"ccjump/internal/run"
	"ccjump/internal/text"
)

type indexCmd struct {
	Rebuild bool `help:"Read every file again."`

	Detached     bool `hidden:""`
	OnlyPreviews bool `hidden:""`
}

func (indexCmd) Help() string { return example("ccjump index --rebuild") }

// detach starts the process that does what a keystroke has no time for.
func (a *app) detach(sync bool) error {
	args := []string{"index", "--detached"}
	if !sync {
		args = append(args, "--only-previews")
	}
	return a.Runner.Start(run.Command{Name: a.Executable, Args: args})
}

// backgroundPriority lets keystrokes go first.
const backgroundPriority = 10

func (c indexCmd) Run(ctx context.Context, a *app) error {
	a.library.Detach = nil
	if c.Detached {
		// By group, which is its own, because on Linux each thread has a priority.
		_ = syscall.Setpriority(syscall.PRIO_PGRP, syscall.Getpid(), backgroundPriority)
		return a.library.RunDetached(ctx, !c.OnlyPreviews)
	}
	if c.Rebuild {
		if err := index.Remove(ctx, a.settings.Cache); err != nil {
			return err
		}
	}
	a.library.Progress = &progressBar{Env: a.Env} // however little there is to read
	var skipped []index.Skipped
	var summary string
	err := a.read(ctx, library.Freshness{OnDisk: true}, func(v *library.View) (err error) {
		summary = "Indexed " + text.Count(v.Len(), "session") + "."
		if v.Empty() {
			summary = v.Advice()
		}
		skipped, err = v.Skipped()
		return err
	})
	for _, file := range skipped {
		a.warn(fmt.Errorf("%s: skipped %s", text.Tilde(file.Path, a.settings.Home), file.Lines()))
	}
	return a.tell(summary, err)
}
