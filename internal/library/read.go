package library

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"ccjump/internal/index"
	"ccjump/internal/live"
)

// Freshness is how much a reader will wait for.
type Freshness struct {
	// Instant answers at once, from what can be brought up to date in a few milliseconds, and
	// leaves the rest to a detached process. Otherwise every file is checked first.
	Instant bool
	// OnDisk fails when the index cannot be stored, rather than make do with one in memory.
	OnDisk bool

	watching string // a session that an instant read checks whether or not it runs
}

const (
	// staleAfter is how long an instant read trusts the last look at every file.
	staleAfter = 30 * time.Second
	// openWait is how long an instant read waits for another process to create the index.
	openWait = 30 * time.Millisecond
)

// Read calls use with a view of the sessions. A damaged index is rebuilt, and one that cannot be
// stored is made in memory, so use may be called again after it fails: it must have no effect until it succeeds.
func (l *Library) Read(ctx context.Context, freshness Freshness, use func(*View) error) error {
	r := reading{Library: l, Freshness: freshness, use: use}
	r.running = sync.OnceValue(func() []live.Process { return l.Monitor.Running(ctx, l.Stores) })
	go r.running()    // while the index opens
	defer r.running() // so that it does not outlast the call
	err := r.fromDisk(ctx)
	if index.Damaged(err) {
		if err = r.discard(ctx); err == nil {
			err = r.fromDisk(ctx)
		}
	}
	if err == nil || r.used && !index.Damaged(err) || ctx.Err() != nil {
		return err
	}
	if !errors.Is(err, errNotYet) && !errors.Is(err, index.ErrBusy) {
		r.trouble = fmt.Errorf("cannot keep the index in %s, so searches are slow and partial; free some space or make it writable: %w", l.Settings.Cache, err)
	}
	if r.OnDisk {
		return r.trouble
	}
	x, err := index.InMemory(ctx, l.Stores)
	if err != nil {
		return err
	}
	r.inMemory = true
	return r.from(ctx, x)
}

var errNotYet = errors.New("the index has no sessions yet")

// reading is one call of Read.
type reading struct {
	*Library
	Freshness
	use      func(*View) error
	running  func() []live.Process
	inMemory bool
	used     bool
	trouble  error // why the index is not on disk
}

func (r *reading) patience(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Instant {
		return context.WithTimeout(ctx, openWait)
	}
	return ctx, func() {}
}

func (r *reading) discard(ctx context.Context) error {
	wait, cancel := r.patience(ctx)
	defer cancel()
	r.used = false
	return index.Remove(wait, r.Settings.Cache)
}

func (r *reading) fromDisk(ctx context.Context) error {
	wait, cancel := r.patience(ctx)
	defer cancel()
	x, err := index.Open(wait, r.Settings.Cache, r.Stores)
	if err != nil {
		return err
	}
	return r.from(ctx, x)
}

func (r *reading) from(ctx context.Context, x *index.Index) error {
	defer x.Close()
	status, err := r.sync(ctx, x)
	if err != nil && (!r.Instant || r.inMemory || index.Damaged(err)) {
		return err
	}
	view, viewErr := r.newView(x, status, r.running())
	switch {
	case viewErr != nil:
		return viewErr
	case r.Instant && !r.inMemory && status.SyncedAt.IsZero() && view.indexed == 0:
		return errors.Join(err, errNotYet)
	case err != nil: // what the index had is still worth showing
		r.trouble = fmt.Errorf("cannot update the index in %s; free some space or make it writable: %w", r.Settings.Cache, err)
	}
	r.followUp(view)
	r.used = true
	err = r.use(view)
	if err == nil && r.Detach != nil && (view.Refreshing || view.wantsPreviews) && !r.indexerRuns() {
		_ = r.Detach(view.Refreshing) // the next keystroke tries again, and `index` names the cause
	}
	return err
}

func (r *reading) sync(ctx context.Context, x *index.Index) (index.Status, error) {
	if !r.Instant {
		return r.fullSync(ctx, x)
	}
	var hot []string
	for _, p := range r.running() {
		hot = append(hot, p.SessionID)
	}
	if r.watching != "" {
		hot = append(hot, r.watching)
	}
	return x.QuickSync(ctx, hot)
}

func (l *Library) fullSync(ctx context.Context, x *index.Index) (index.Status, error) {
	if l.Progress == nil {
		return x.Sync(ctx, nil)
	}
	defer l.Progress.Clear()
	return x.Sync(ctx, l.Progress.Show)
}

// followUp does what goes with every full sync, or has the detached process do it.
func (r *reading) followUp(view *View) {
	if !r.Instant {
		view.neglected = view.upkeep()
		view.Problems = append(view.Problems, view.neglected...)
	} else if r.trouble == nil && (view.Behind || r.inMemory || view.rollChanged || time.Since(view.SyncedAt).Abs() > staleAfter) {
		view.Refreshing = true
	}
	if r.Instant && r.trouble == nil {
		r.trouble = r.recentFailure()
	}
	if r.trouble != nil {
		view.Problems = append(view.Problems, r.trouble)
		view.Behind, view.Refreshing = false, false
	}
}
