package cli

import (
	"context"
	"time"

	"ccjump/internal/config"
	"ccjump/internal/render"
	"ccjump/internal/text"
	"ccjump/internal/watch"
)

type watchCmd struct {
	JSON      bool `xor:"mode" help:"Print each event as a line of JSON instead of notifying."`
	Install   bool `xor:"mode" help:"Have launchd run it, now and at every login."`
	Uninstall bool `xor:"mode" help:"Stop that."`
}

func (watchCmd) Help() string {
	return example("ccjump watch --install", "ccjump watch --json | jq -r .title")
}

func (c watchCmd) Run(ctx context.Context, a *app) error {
	switch {
	case c.Install:
		return installWatcher(ctx, a)
	case c.Uninstall:
		return a.tell("The watcher is removed.", a.actor.Desktop.UninstallWatcher(ctx))
	}
	a.warn(a.settings.Problems...)
	a.library.Detach = nil
	watcher := watch.Watcher{Library: a.library}
	for tick := time.Tick(watch.Interval); ; {
		events, problems := watcher.Look(ctx)
		a.warn(problems...)
		for i := range events {
			if !c.JSON {
				notify(ctx, a, &events[i])
			} else if err := render.ValueJSON(a.Stdout, &events[i], ""); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
		}
	}
}

func notify(ctx context.Context, a *app, event *watch.Event) {
	what := "Finished"
	if event.Kind == watch.Waiting {
		what = render.State(event.Session)
	}
	body := text.Join(" · ", what, render.Place(&event.Session), render.Quoted(event.LastReply))
	if err := a.actor.Desktop.Notify(ctx, event.Title, body); err != nil {
		a.warn(err)
		a.say(event.Title + ": " + body)
	}
}

// installWatcher hands on the settings that come from variables, which launchd would not see.
func installWatcher(ctx context.Context, a *app) error {
	if err := a.settings.Err(); err != nil {
		return err
	}
	var env []string
	for _, name := range config.Variables() {
		if value := a.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	file, err := a.actor.Desktop.InstallWatcher(ctx, a.Executable, env)
	return a.tell("The watcher is running, and starts at every login: "+text.Tilde(file, a.settings.Home), err)
}
