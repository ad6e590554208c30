package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"ccjump/internal/agent"
	"ccjump/internal/library"
	"ccjump/internal/run"
	"ccjump/internal/session"
	"ccjump/internal/shell"
	"ccjump/internal/text"
)

// Question is one follow-up to a session.
type Question struct {
	Prompt string
	Fork   bool
	Allow  []string // tools, for this run only
}

// ErrEmptyPrompt is Ask's error for a question that has no words.
var ErrEmptyPrompt = errors.New("the prompt is empty")

// Ask sends a question through the agent's own command, and tells hear what happens as it happens.
func (a *Actor) Ask(ctx context.Context, e *library.Entry, q Question, hear func(agent.Event)) (string, error) {
	if strings.TrimSpace(q.Prompt) == "" {
		return "", ErrEmptyPrompt
	}
	if e.State.Live() && !q.Fork {
		return "", fmt.Errorf("%s is running%s: ask it there, or add --fork to ask a copy", nameOf(e), whereOf(e))
	}
	if e.CwdMissing && a.Accepts == nil { // the agent would act at once, and unseen, in some other folder
		return "", fmt.Errorf("%s is gone; create it again, or open the session and ask there", a.tilde(e.Cwd))
	}
	dir, note, err := a.prepare(e, false)
	if err != nil {
		return "", err
	}
	if !q.Fork {
		claimed, err := a.claim(e)
		if err != nil {
			return "", err
		}
		defer claimed.settle(false) // the agent has ended by then
	}
	line := a.command(e.Store, dir, e.Store.Agent.AskArgs(e.ID, q.Fork, q.Allow))
	c, found := a.direct(line, q.Prompt)
	if !found {
		// Not on the shell's own stdin: a profile that ends in `exec fish` would run the prompt as commands.
		if line.Input, err = temporaryFile(q.Prompt); err != nil {
			return "", err
		}
		defer os.Remove(line.Input)
		c = a.throughShell(a.Desk.Shell.Line(line), dir)
	}
	hear(agent.Event{Launched: true})
	result, err := a.stream(ctx, c, e.Store.Agent, hear)
	switch {
	case result.Failure != "":
		return "", fmt.Errorf("%s failed: %s", e.Agent, text.Flatten(result.Failure))
	case err != nil:
		return "", fmt.Errorf("%w; the %s_command setting says how to start %[2]s", err, e.Agent)
	case !result.Done:
		return "", fmt.Errorf("%s ended without an answer", e.Agent)
	}
	if q.Fork && result.SessionID != "" {
		note = text.Join(" ", note, "The answer is in the fork "+session.ShortID(text.Flatten(result.SessionID))+".")
	}
	return text.Join(" ", note, denials(result.Denied)), nil
}

func denials(tools []string) string {
	if len(tools) == 0 {
		return ""
	}
	return text.Flatten("Denied: " + strings.Join(tools, ", ") + ". To permit that for one run, ask again with --allow " + strings.Join(tools, " --allow ") + ".")
}

// direct runs c without a shell, if its program can be found.
func (a *Actor) direct(c shell.Command, stdin string) (_ run.Command, found bool) {
	words, err := shell.Split(c.Program)
	if err != nil || len(words) == 0 {
		return run.Command{}, false
	}
	_, err = a.Desk.Runner.LookPath(words[0])
	return run.Command{Name: words[0], Args: slices.Concat(words[1:], c.Args), Dir: c.Dir, Env: c.Env, Stdin: stdin}, err == nil
}

// throughShell is for an alias, or a program that only the user's profile puts on PATH.
func (a *Actor) throughShell(line, dir string) run.Command {
	argv := a.Desk.InShell(line)
	return run.Command{Name: argv[0], Args: argv[1:], Dir: dir}
}

func temporaryFile(content string) (path string, err error) {
	file, err := os.CreateTemp("", "ccjump-")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// stream runs c and returns its last word.
func (a *Actor) stream(ctx context.Context, c run.Command, format agent.CLI, hear func(agent.Event)) (result agent.Event, err error) {
	output, input := io.Pipe()
	c.Stdout = input
	go func() {
		_, err := a.Desk.Runner.Output(ctx, c)
		input.CloseWithError(cmp.Or(err, io.EOF))
	}()
	err = format.ReadEvents(output, func(event agent.Event) {
		if hear(event); event.Done {
			result = event
		}
	})
	return result, err
}

// Program finds the program that starts a store's agent.
func (a *Actor) Program(ctx context.Context, store *agent.Store) (string, error) {
	words, err := shell.Split(a.Library.Program(store).Command)
	if err != nil || len(words) == 0 {
		return "", cmp.Or(err, errors.New("the command is empty"))
	}
	path, err := a.Desk.Runner.LookPath(words[0])
	if err == nil {
		return path, nil
	}
	if _, shellErr := a.Desk.Runner.Output(ctx, a.throughShell("command -v "+a.Desk.Shell.Quote(words[0]), "")); shellErr != nil {
		return "", err
	}
	return words[0] + ", through your shell", nil
}
