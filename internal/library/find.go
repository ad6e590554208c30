package library

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"ccjump/internal/agent"
	"ccjump/internal/index"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// ErrNoSession says that an id matches nothing.
var ErrNoSession = errors.New("no session has an id that starts with")

// Find returns the session with an id, or the only one whose id starts so.
func (v *View) Find(ref string) (Entry, error) {
	ref = strings.ToLower(strings.TrimSpace(ref))
	var found []*index.Card
	for i := range v.cards {
		// An id chosen with --session-id may be in upper case.
		if ref != "" && text.HasPrefix(v.cards[i].ID, ref) {
			found = append(found, &v.cards[i])
		}
	}
	switch {
	case len(found) == 0:
		return Entry{}, fmt.Errorf("%w %q; `ccjump list` shows them", ErrNoSession, ref)
	case len(found) > 1:
		return Entry{}, fmt.Errorf("%d sessions have an id that starts with %q, such as %s and %s; type more of it",
			len(found), ref, found[0].ID, found[1].ID)
	}
	card := found[0]
	for _, problem := range v.Problems {
		if card.State == session.Expired && strings.Contains(problem.Error(), card.ID) { // not gone, but unreadable
			return Entry{}, problem
		}
	}
	e, err := v.entry(card)
	if err == nil && card.Has(index.HistoryOnly) {
		var prompts string
		prompts, err = v.index.Prompts(card)
		e.Prompts = strings.FieldsFunc(prompts, func(r rune) bool { return r == '\n' })
	}
	return e, err
}

// Find is View.Find on an up-to-date view. A whole id needs no look at the other transcripts,
// so a launcher's choice is acted on even while the index is being built.
func (l *Library) Find(ctx context.Context, ref string) (e Entry, err error) {
	find := func(v *View) (err error) {
		e, err = v.Find(ref)
		return err
	}
	if agent.IsID(ref) && l.Read(ctx, Freshness{Instant: true, watching: ref}, find) == nil && e.settled() {
		return e, nil
	}
	err = l.Read(ctx, Freshness{}, find)
	return e, err
}

// settled reports whether the index has read the transcript as it is now.
func (e *Entry) settled() bool {
	info, err := os.Stat(e.Path)
	return err == nil && info.ModTime().Equal(e.Modified)
}
