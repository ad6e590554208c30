package cli

import (
	"context"

	"ccjump/internal/action"
	"ccjump/internal/config"
	"ccjump/internal/desktop"
	"ccjump/internal/library"
	"ccjump/internal/terminal"
)

// app is what every command is given.
type app struct {
	Env
	settings *config.Settings
	library  *library.Library
	actor    *action.Actor
}

func newApp(env Env) (*app, error) {
	paths, err := config.Locate(env.Getenv, env.GOOS)
	if err != nil {
		return nil, err
	}
	a := &app{Env: env, settings: config.Load(paths, env.Getenv, env.GOOS)}
	desk := terminal.Desk{Runner: env.Runner, Procs: env.Procs, Getenv: env.Getenv, Home: paths.Home, GOOS: env.GOOS, Shell: a.settings.Shell}
	a.library = library.New(a.settings, desk, env.Now, a.detach)
	a.actor = &action.Actor{
		Library: a.library, Desk: desk, Executable: env.Executable, Terminate: env.Terminate,
		Desktop: desktop.Desktop{Runner: env.Runner, Getenv: env.Getenv, Home: paths.Home, GOOS: env.GOOS},
	}
	return a, nil
}

// attended is the app for a person, who sees progress and can be asked questions if there is a terminal.
func attended(env Env) (*app, error) {
	a, err := newApp(env)
	if err != nil {
		return nil, err
	}
	a.library.Progress = &progressBar{Env: env, least: worthABar}
	if env.interactive() {
		a.actor.Accepts = env.confirm
	}
	return a, nil
}

// read looks at the sessions, up to date unless instant, and reports wrong settings and files that could not be read.
func (a *app) read(ctx context.Context, freshness library.Freshness, use func(*library.View) error) error {
	a.warn(a.settings.Problems...)
	var problems []error
	err := a.library.Read(ctx, freshness, func(v *library.View) error {
		problems = v.Problems
		return use(v)
	})
	a.warn(problems...)
	return err
}
