// Package watch follows the running sessions and reports when one needs the user or is done.
package watch

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"ccjump/internal/library"
	"ccjump/internal/session"
)

// Kind is what happened to a session.
type Kind string

// The kinds of event.
const (
	Waiting  Kind = "waiting"
	Finished Kind = "finished"
)

// Event is a change of state. Its JSON form is a line of `watch --json`.
type Event struct {
	Kind Kind      `json:"event"`
	Time time.Time `json:"time"`
	session.Session
}

const (
	// Interval is how often to Look.
	Interval = time.Second
	// A full sync, which also refreshes kept copies, follows activity soon and is otherwise rare.
	syncWhenBusy, syncWhenQuiet = 10 * time.Second, 5 * time.Minute
)

// Watcher remembers what it saw last.
type Watcher struct {
	Library *library.Library

	live     map[string]library.Entry // nil before the first look
	pulse    string
	unsynced bool
	syncedAt time.Time
}

// Look returns what has happened since the last look. It opens the index only when something has.
func (w *Watcher) Look(ctx context.Context) (events []Event, problems []error) {
	now := w.Library.Now()
	pulse := w.takePulse(now)
	changed := pulse != w.pulse || w.live == nil
	w.unsynced = w.unsynced || changed
	sinceSync := now.Sub(w.syncedAt).Abs()
	// The first look is instant, so that nothing is missed while the index is built.
	full := w.live != nil && (sinceSync >= syncWhenQuiet || w.unsynced && sinceSync >= syncWhenBusy)
	if !changed && !full {
		return nil, nil
	}
	var entries []library.Entry
	err := w.Library.Read(ctx, library.Freshness{Instant: !full}, func(v *library.View) (err error) {
		entries, err = v.Live()
		problems = v.Problems
		return err
	})
	if full {
		w.syncedAt, w.unsynced = now, false
	}
	if err != nil {
		return nil, []error{err}
	}
	w.pulse = pulse
	return w.compare(entries, now), problems
}

// takePulse describes all that a session's state follows from.
func (w *Watcher) takePulse(now time.Time) string {
	var pulse strings.Builder
	for _, p := range w.Library.Monitor.Glance(w.Library.Stores) {
		fmt.Fprintln(&pulse, p.PID, p.SessionID, p.State, p.WaitingFor)
		if info, err := os.Stat(w.live[p.SessionID].Path); err == nil && !p.IDMayLag {
			fmt.Fprintln(&pulse, info.Size())
		} else if p.State == "" { // it tells nothing, and which file to ask is not known
			fmt.Fprintln(&pulse, now.Truncate(2*Interval))
		}
	}
	return pulse.String()
}

func (w *Watcher) compare(entries []library.Entry, now time.Time) (events []Event) {
	before := w.live
	w.live = make(map[string]library.Entry, len(entries))
	for _, e := range entries {
		w.live[e.ID] = e
		switch was := before[e.ID].State; {
		case before == nil || was == e.State || e.Hidden:
		case e.State == session.Waiting:
			events = append(events, Event{Waiting, now.Truncate(time.Second), e.Session})
		case e.State == session.Idle && was.Live():
			events = append(events, Event{Finished, now.Truncate(time.Second), e.Session})
		}
	}
	return events
}
