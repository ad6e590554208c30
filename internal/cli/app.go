package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/term"

	"ccjump/internal/action"
	"ccjump/internal/config"
	"ccjump/internal/desktop"
	"ccjump/internal/library"
	"ccjump/internal/proc"
	"ccjump/internal/run"
	"ccjump/internal/terminal"
	"ccjump/internal/text"
)

// Env is all that a command knows of the world.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Now            func() time.Time
	Runner         run.Runner
	Procs          proc.Table
	GOOS           string
	Executable     string
	Version        string
}

// System is the Env of this process.
func System(version string) Env {
	executable, _ := os.Executable() // without it, starting the indexer fails and says so
	return Env{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Now: time.Now,
		Runner: run.System{}, Procs: proc.System(), GOOS: runtime.GOOS, Executable: executable, Version: version,
	}
}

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
		Library: a.library, Desk: desk, Executable: env.Executable,
		Desktop: desktop.Desktop{Runner: env.Runner, Getenv: env.Getenv, Home: paths.Home, GOOS: env.GOOS},
	}
	return a, nil
}

// say tells the user something, on stderr. Messages quote titles and paths, so they are cleaned.
func (e Env) say(message string) {
	if message != "" {
		fmt.Fprintln(e.Stderr, text.Clean(message))
	}
}

func (e Env) warn(problems ...error) {
	for _, problem := range problems {
		e.say("ccjump: " + problem.Error())
	}
}

// tell passes on what a handler returned.
func (e Env) tell(message string, err error) error {
	if err == nil {
		e.say(message)
	}
	return err
}

func (e Env) printJSON(value any) error {
	encoder := json.NewEncoder(e.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// columns is the width of a stream that is a terminal, and otherwise 0.
func columns(stream any) int {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func (e Env) interactive() bool { return columns(e.Stdin) > 0 && columns(e.Stderr) > 0 }

func (e Env) colourful() bool {
	return columns(e.Stdout) > 0 && e.Getenv("NO_COLOR") == "" && e.Getenv("TERM") != "dumb"
}

// confirm asks on the terminal, and takes anything but yes for no.
func (e Env) confirm(question string) bool {
	fmt.Fprint(e.Stderr, text.Clean(question), " [y/N] ")
	answer, _ := bufio.NewReader(e.Stdin).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// read looks at the sessions, up to date unless instant, and reports files that could not be read.
func (a *app) read(ctx context.Context, freshness library.Freshness, use func(*library.View) error) error {
	bar := progressBar{out: a.Stderr}
	freshness.Progress = bar.show
	var problems []error
	err := a.library.Read(ctx, freshness, func(v *library.View) error {
		problems = v.Problems
		return use(v)
	})
	bar.clear()
	a.warn(problems...)
	return err
}
