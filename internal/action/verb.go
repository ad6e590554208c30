package action

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"ccjump/internal/agent"
	"ccjump/internal/library"
	"ccjump/internal/text"
)

// Verb is what a launcher's row asks for. With it goes a reference in ASCII, since launchers
// normalise other text: a session's id, or a path from PathRef.
type Verb string

// The verbs.
const (
	Open     Verb = "open"
	Copy     Verb = "copy"
	Focus    Verb = "focus"
	Fork     Verb = "fork"
	Takeover Verb = "takeover"
	Pin      Verb = "pin"
	Unpin    Verb = "unpin"
	Hide     Verb = "hide"
	Unhide   Verb = "unhide"
	Keep     Verb = "keep"
	Forget   Verb = "forget"
	PR       Verb = "pr"
	Export   Verb = "export"

	// These also take a path.
	New    Verb = "new"
	Edit   Verb = "edit"
	Reveal Verb = "reveal"

	// These take a QuestionRef.
	Ask     Verb = "ask"
	AskFork Verb = "ask-fork"

	// These ignore the reference.
	Reopen  Verb = "reopen"
	Dismiss Verb = "dismiss"
)

// PathRef refers to a folder or file.
func PathRef(path string) string { return (&url.URL{Path: path}).EscapedPath() }

// QuestionRef refers to a prompt for a session.
func QuestionRef(id, prompt string) string { return id + "/" + url.PathEscape(prompt) }

// Do routes a verb to its handler.
func (a *Actor) Do(ctx context.Context, verb Verb, ref string) (string, error) {
	if verb == Reopen || verb == Dismiss {
		return a.doForInterrupted(ctx, verb)
	}
	id, rest, _ := strings.Cut(ref, "/")
	rest, err := url.PathUnescape(rest)
	if err != nil {
		return "", fmt.Errorf("%q is not a reference to a session or a path: %w", ref, err)
	}
	if strings.HasPrefix(ref, "/") {
		return a.doForPath(ctx, verb, "/"+rest)
	}
	e, err := a.Library.Find(ctx, id)
	if err != nil {
		return "", errors.Join(a.Library.Settings.Err(), err) // a wrong setting can hide a whole store
	}
	if verb == Ask || verb == AskFork {
		return a.askQuietly(ctx, &e, Question{Prompt: text.Compose(rest), Fork: verb == AskFork})
	}
	return a.DoFor(ctx, verb, &e)
}

// DoFor routes a verb that needs nothing but a session.
func (a *Actor) DoFor(ctx context.Context, verb Verb, e *library.Entry) (string, error) {
	switch verb {
	case Fork, Takeover:
		return a.Resume(ctx, e, Resumption{Fork: verb == Fork, Takeover: verb == Takeover})
	case Edit, Reveal:
		return a.doForPath(ctx, verb, e.Cwd)
	}
	handler, ok := map[Verb]func(context.Context, *library.Entry) (string, error){
		Open: a.Open, Copy: a.Copy, Focus: a.Focus, New: a.NewBeside, PR: a.OpenPR, Export: a.Export,
		Pin: a.Pin, Unpin: a.Unpin, Hide: a.Hide, Unhide: a.Unhide, Keep: a.Keep, Forget: a.Forget,
	}[verb]
	if !ok {
		return "", fmt.Errorf("%q is not something to do with a session", verb)
	}
	return handler(ctx, e)
}

func (a *Actor) doForPath(ctx context.Context, verb Verb, path string) (string, error) {
	switch verb {
	case New:
		return a.newNear(ctx, a.Library.Main, path)
	case Edit:
		return a.Edit(ctx, path)
	case Reveal:
		return a.Reveal(ctx, path)
	}
	return "", fmt.Errorf("%q is not something to do with a path", verb)
}

func (a *Actor) doForInterrupted(ctx context.Context, verb Verb) (string, error) {
	entries, err := a.Interrupted(ctx)
	switch {
	case err != nil:
		return "", err
	case verb == Dismiss:
		return a.Dismiss(entries)
	}
	return a.Reopen(ctx, entries)
}

// noticeLength is about what a notification shows.
const noticeLength = 300

// askQuietly makes the end of the reply the message.
func (a *Actor) askQuietly(ctx context.Context, e *library.Entry, q Question) (string, error) {
	var reply strings.Builder
	note, err := a.Ask(ctx, e, q, func(event agent.Event) {
		if event.Tool != "" {
			reply.Reset()
		}
		reply.WriteString(event.Text)
	})
	return text.Join(" ", note, text.Line(reply.String(), noticeLength)), err
}
