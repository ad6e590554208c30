package cli

import (
	"io"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/term"

	"ccjump/internal/proc"
	"ccjump/internal/run"
)

// Env is all that a command knows of the world.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Columns        func(stream any) int // the width of a stream that is a terminal, and otherwise 0
	Getenv         func(string) string
	Now            func() time.Time
	Runner         run.Runner
	Procs          proc.Table
	Terminate      func(pid int) error
	GOOS           string
	Executable     string
	Version        string
}

// System is the Env of this process.
func System(version string) Env {
	executable, _ := os.Executable() // without it, starting the indexer fails and says so
	return Env{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Columns: columns, Getenv: os.Getenv, Now: time.Now,
		Runner: run.System{}, Procs: proc.System(), Terminate: func(pid int) error { return syscall.Kill(pid, syscall.SIGTERM) },
		GOOS: runtime.GOOS, Executable: executable, Version: version,
	}
}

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

func (e Env) isTerminal(stream any) bool { return e.Columns(stream) > 0 }

func (e Env) interactive() bool { return e.isTerminal(e.Stdin) && e.isTerminal(e.Stderr) }

func (e Env) colourful() bool {
	return e.isTerminal(e.Stdout) && e.Getenv("NO_COLOR") == "" && e.Getenv("TERM") != "dumb"
}
