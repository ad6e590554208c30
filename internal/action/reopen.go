package action

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ccjump/internal/keep"
	"ccjump/internal/library"
	"ccjump/internal/text"
)

// Interrupted lists the sessions that Reopen is for.
func (a *Actor) Interrupted(ctx context.Context) (entries []library.Entry, err error) {
	err = a.Library.Read(ctx, library.Freshness{}, func(v *library.View) (err error) {
		entries, err = v.Interrupted()
		return err
	})
	return entries, err
}

// Reopen resumes each session in a tab of its own. Those that fail stay on offer.
func (a *Actor) Reopen(ctx context.Context, entries []library.Entry) (string, error) {
	var opened, notes []string
	var failures []error
	for i := range entries {
		e := &entries[i]
		note, err := a.reopen(ctx, e.ID)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", e.Ref, err))
			continue
		}
		if opened = append(opened, e.ID); !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	failures = append(failures, a.withdraw(func(p keep.Presence) bool { return slices.Contains(opened, p.ID) }))
	return text.Join(" ", append([]string{"Reopened " + text.Count(len(opened), "session") + "."}, notes...)...), errors.Join(failures...)
}

// reopen looks afresh, since the user may have resumed the session while reading the list. It
// leaves the clipboard alone, which could hold the command of only one failure.
func (a *Actor) reopen(ctx context.Context, id string) (string, error) {
	e, err := a.Library.Find(ctx, id)
	if err != nil {
		return "", err
	}
	return a.resume(ctx, &e, Resumption{}, a.tab)
}

// Dismiss stops offering to reopen the sessions.
func (a *Actor) Dismiss(entries []library.Entry) (string, error) {
	return "No longer offering to reopen " + text.Count(len(entries), "session") + ".", a.withdraw(func(keep.Presence) bool { return true })
}

func (a *Actor) withdraw(settled func(keep.Presence) bool) error {
	return a.Library.Vault.UpdateRoll(func(roll *keep.Roll) bool {
		roll.Interrupted = slices.DeleteFunc(roll.Interrupted, settled)
		return true
	})
}
