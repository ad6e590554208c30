package action

import (
	"context"
	"errors"
	"fmt"

	"ccjump/internal/keep"
	"ccjump/internal/library"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Pin lists a session before the other closed ones, and keeps it.
func (a *Actor) Pin(_ context.Context, e *library.Entry) (string, error) {
	err := a.keep([]library.Entry{*e}, func(marks *keep.Marks) { marks.Pinned.Put(e.ID, true) })
	return "Pinned " + nameOf(e) + ".", err
}

// Unpin leaves the copy, which may be the only one.
func (a *Actor) Unpin(_ context.Context, e *library.Entry) (string, error) {
	message := "Unpinned " + nameOf(e) + "."
	if e.Kept {
		message += " Its copy is still kept."
	}
	return message, a.Library.Vault.Mark(func(marks *keep.Marks) { marks.Pinned.Put(e.ID, false) })
}

// Hide takes a session off the list.
func (a *Actor) Hide(_ context.Context, e *library.Entry) (string, error) {
	return "Hid " + nameOf(e) + ". Search for is:hidden to find it.", a.setHidden(e.ID, true)
}

// Unhide lists a session again, even one that the agent has archived.
func (a *Actor) Unhide(_ context.Context, e *library.Entry) (string, error) {
	return nameOf(e) + " is listed again.", a.setHidden(e.ID, false)
}

func (a *Actor) setHidden(id string, hidden bool) error {
	return a.Library.Vault.Mark(func(marks *keep.Marks) {
		marks.Hidden.Put(id, hidden)
		marks.Visible.Put(id, !hidden)
	})
}

// Keep holds a copy of a session that outlives the agent's clean-up.
func (a *Actor) Keep(_ context.Context, e *library.Entry) (string, error) {
	if e.State == session.Expired {
		return "", fmt.Errorf("%s has expired, so there is no transcript to keep", nameOf(e))
	}
	return "Keeping " + nameOf(e) + ".", a.keep([]library.Entry{*e}, func(*keep.Marks) {})
}

// KeepAll keeps every session that has a transcript now.
func (a *Actor) KeepAll(ctx context.Context) (string, error) {
	var entries []library.Entry
	err := a.Library.Read(ctx, library.Freshness{}, func(v *library.View) (err error) {
		entries, err = v.WithTranscripts()
		return err
	})
	if err != nil {
		return "", err
	}
	return "Keeping " + text.Count(len(entries), "session") + ".", a.keep(entries, func(*keep.Marks) {})
}

// keep marks before it copies, so that the next sync finishes a copy that fails or is cut short.
func (a *Actor) keep(entries []library.Entry, also func(*keep.Marks)) error {
	err := a.Library.Vault.Mark(func(marks *keep.Marks) {
		for i := range entries {
			marks.Kept.Put(entries[i].ID, true)
			marks.Forgotten.Put(entries[i].ID, false)
		}
		also(marks)
	})
	if err != nil {
		return err
	}
	for i := range entries {
		if e := &entries[i]; e.Relative != "" && !e.KeptOnly {
			err = errors.Join(err, a.Library.Vault.Follow(e.Store, e.Relative))
		}
	}
	return err
}

// Forget removes the user's copy of a session, and the pin that would keep it again.
func (a *Actor) Forget(_ context.Context, e *library.Entry) (string, error) {
	if e.KeptOnly && a.Accepts != nil && !a.Accepts("This is the only copy of "+nameOf(e)+". Delete it?") {
		return "", errors.New("nothing was deleted")
	}
	err := a.Library.Vault.Mark(func(marks *keep.Marks) {
		marks.Pinned.Put(e.ID, false)
		marks.Kept.Put(e.ID, false)
		marks.Forgotten.Put(e.ID, true)
	})
	if err != nil {
		return "", err
	}
	return "No copy of " + nameOf(e) + " is kept now.", a.Library.Vault.Forget(e.Store, e.ID)
}
