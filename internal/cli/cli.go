// Package cli is the command line. Each command is a struct of its flags, with its example in
// Help and its work in Run; none holds logic that another front end could need.
package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"ccjump/internal/action"
	"ccjump/internal/search"
)

type commands struct {
	List     listCmd     `cmd:"" group:"Find" default:"withargs" help:"List sessions, best match first. This is the default command."`
	Projects projectsCmd `cmd:"" group:"Find" help:"List the folders that sessions ran in."`

	Open   openCmd   `cmd:"" group:"Go" help:"Go to a session's tab if it is running, else resume it."`
	Resume resumeCmd `cmd:"" group:"Go" help:"Resume a session in a new tab, or in this terminal."`
	Focus  focusCmd  `cmd:"" group:"Go" help:"Bring a running session's tab to the front."`
	Copy   copyCmd   `cmd:"" group:"Go" help:"Copy the command that resumes a session."`
	New    newCmd    `cmd:"" group:"Go" help:"Start a session in a folder."`
	Edit   editCmd   `cmd:"" group:"Go" help:"Open a folder in your editor."`
	Ask    askCmd    `cmd:"" group:"Go" help:"Send a session one follow-up and print the reply."`
	Reopen reopenCmd `cmd:"" group:"Go" help:"Resume the sessions that a restart ended, or that ended together."`

	Show   showCmd   `cmd:"" group:"Look inside" help:"Print a conversation."`
	Files  filesCmd  `cmd:"" group:"Look inside" help:"List a session's changed files and checkpoints."`
	Diff   diffCmd   `cmd:"" group:"Look inside" help:"Show what has changed in a session's files."`
	Rewind rewindCmd `cmd:"" group:"Look inside" help:"Put a session's files back to a checkpoint."`
	Stats  statsCmd  `cmd:"" group:"Look inside" help:"Add up tokens and cost."`

	Pin    pinCmd    `cmd:"" group:"Keep" help:"List a session first, and keep it."`
	Unpin  unpinCmd  `cmd:"" group:"Keep" help:"Unpin a session. Its kept copy stays."`
	Hide   hideCmd   `cmd:"" group:"Keep" help:"Take a session off the list."`
	Unhide unhideCmd `cmd:"" group:"Keep" help:"List a hidden session again."`
	Keep   keepCmd   `cmd:"" group:"Keep" help:"Keep copies of sessions, which outlive the agent's clean-up."`
	Forget forgetCmd `cmd:"" group:"Keep" help:"Delete the kept copy of a session."`

	Watch      watchCmd      `cmd:"" group:"Set up" help:"Notify when a session needs you or finishes."`
	Index      indexCmd      `cmd:"" group:"Set up" help:"Bring the index up to date."`
	Doctor     doctorCmd     `cmd:"" group:"Set up" help:"Check the set-up, and say how to mend it."`
	Alfred     alfredCmd     `cmd:"" group:"Set up" help:"Print Script Filter JSON for Alfred."`
	Completion completionCmd `cmd:"" group:"Set up" help:"Print a shell's completion script."`
	Version    versionCmd    `cmd:"" group:"Set up" help:"Print the version."`

	Act      actCmd      `cmd:"" hidden:"" help:"Do what a launcher's row asks for."`
	Complete completeCmd `cmd:"" hidden:"" name:"__complete" help:"List what could follow some words."`

	VersionFlag kong.VersionFlag `name:"version" hidden:""`
}

const description = `Find any Claude Code session from a few remembered words, and go to it.

ID is a session's id, or enough of its start to be unique.

Example:

  ccjump refresh token expires
  ccjump open 10e2`

// The exit codes.
const success, failure, misuse = 0, 1, 2

// Run runs the command that args name and returns the exit code.
func Run(ctx context.Context, env Env, args []string) int {
	// A keystroke has no time to build the parser.
	if cmd, ok := parseKeystroke(args); ok {
		return env.exitCode(cmd.Run(ctx, env))
	}
	tuneForCommand(commandMemory)
	exited := -1
	parser := newParser(ctx, env, func(code int) { exited = code })
	parsed, err := parser.Parse(adapt(parser.Model.Node, args))
	switch {
	case exited >= 0:
		return exited
	case err != nil:
		env.warn(explain(err))
		return misuse
	}
	return env.exitCode(parsed.Run())
}

func newParser(ctx context.Context, env Env, exit func(code int)) *kong.Kong {
	return kong.Must(&commands{}, kong.Name("ccjump"), kong.Description(description), kong.Vars{"version": versionLine(env)},
		kong.Writers(env.Stdout, env.Stderr), kong.Exit(exit),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 110}),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(env), kong.BindToProvider(func() (*app, error) { return attended(env) }))
}

// explain adds what to try after a command line that makes no sense.
func explain(err error) error {
	if strings.HasPrefix(err.Error(), "unexpected argument") { // a query may start with a command's name
		return fmt.Errorf("%w; see `%s --help`, or put `list` first to search for these words", err, commandOf(err))
	}
	return fmt.Errorf("%w; see `%s --help`", err, commandOf(err))
}

func commandOf(err error) string {
	if wrong, ok := errors.AsType[*kong.ParseError](err); ok && wrong.Context != nil && wrong.Context.Selected() != nil {
		return "ccjump " + wrong.Context.Selected().Name
	}
	return "ccjump"
}

func (e Env) exitCode(err error) int {
	if err == nil {
		return success
	}
	e.warn(err)
	if errors.Is(err, search.ErrTooLong) || errors.Is(err, action.ErrEmptyPrompt) {
		return misuse
	}
	return failure
}

func example(lines ...string) string { return "Example:\n\n  " + strings.Join(lines, "\n  ") }
