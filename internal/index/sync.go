package index

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"ccjump/internal/agent"
)

// Status is how the index stands after a sync.
type Status struct {
	Behind      bool      // changes were seen and not read
	SyncedAt    time.Time // when the last full sync of the stalest store began; zero if it had none
	Done, Total int64     // bytes, of a full sync that has not finished
	Problems    []error   // files that could not be read
}

const (
	// quickBudget is how many new bytes a keystroke reads: a long turn's worth.
	quickBudget = 2 << 20
	// sampleBudget is less: a sample is read again on every keystroke, beside the first sync.
	sampleBudget = 1 << 20
	// quickFiles is how many transcripts it reads them from.
	quickFiles = 24
	// quickWait is how long it waits for another keystroke's write.
	quickWait = 30 * time.Millisecond
)

// Sync reads everything that has changed, newest first. It waits for other writers until ctx ends.
// The progress function may be nil.
func (x *Index) Sync(ctx context.Context, progress func(done, total int64)) (Status, error) {
	unlock, err := lock(ctx, x.dir)
	if err != nil {
		return Status{}, err
	}
	defer unlock()
	if err := x.script("PRAGMA " + writerCache); err != nil {
		return Status{}, err
	}
	run := syncRun{Index: x, full: true, progress: progress, began: time.Now()}
	if err := run.survey(nil); err != nil {
		return Status{}, err
	}
	err = run.apply(ctx)
	return run.status(), err
}

// QuickSync reads what is likely to have changed, the hot sessions among it, if that is little.
// An index in memory takes the newest of everything instead, as a sample.
func (x *Index) QuickSync(ctx context.Context, hot []string) (Status, error) {
	run := syncRun{Index: x, began: time.Now()}
	if err := run.survey(hot); err != nil || !slices.ContainsFunc(run.surveys, run.hasWork) {
		return run.status(), err
	}
	wait, cancel := context.WithTimeout(ctx, quickWait)
	defer cancel()
	unlock, err := lock(wait, x.dir)
	if err == nil {
		defer unlock()
		err = cmp.Or(run.reloadStates(), run.apply(ctx))
	}
	if run.behind = run.behind || err != nil; errors.Is(err, ErrBusy) {
		err = nil
	}
	return run.status(), err
}

// syncRun is one sync of all stores.
type syncRun struct {
	*Index
	full     bool
	began    time.Time
	progress func(done, total int64)

	surveys     []*survey
	queue       []sighting
	behind      bool
	done, total int64
}

func (r *syncRun) sampling() bool { return !r.full && r.dir == "" }

func (r *syncRun) hasWork(s *survey) bool { return s.folders != nil && !s.empty() }

func (r *syncRun) survey(hot []string) error {
	for _, store := range r.stores {
		state, err := r.stateOf(store)
		if err != nil {
			return err
		}
		s := &survey{store: store, state: state}
		if state.SyncedAt.IsZero() && !r.full && !r.sampling() {
			r.behind = true // the first sync is never a keystroke's
		} else if s, err = r.takeSurvey(store, state, hot); err != nil {
			return err
		}
		r.surveys, r.queue = append(r.surveys, s), append(r.queue, s.changed...)
	}
	slices.SortStableFunc(r.queue, func(a, b sighting) int { return b.modified.Compare(a.modified) })
	if !r.full {
		r.trimQueue(hot)
	}
	for _, seen := range r.queue {
		r.total += seen.unread
	}
	return nil
}

// trimQueue leaves in the queue what a keystroke has time for, hot sessions first.
func (r *syncRun) trimQueue(hot []string) {
	var taken []sighting
	budget := int64(quickBudget)
	if r.sampling() {
		budget = sampleBudget
	}
	for _, wanted := range []bool{true, false} {
		for _, seen := range r.queue {
			switch {
			case slices.Contains(hot, seen.id) != wanted:
			case seen.unread <= budget && len(taken) < quickFiles:
				taken, budget = append(taken, seen), budget-seen.unread
			default:
				r.postpone(&seen)
			}
		}
	}
	r.queue = taken
}

func (r *syncRun) postpone(seen *sighting) {
	r.behind = true
	r.surveyOf(seen.store).revisit(seen.path)
}

func (r *syncRun) surveyOf(store *agent.Store) *survey {
	return r.surveys[slices.Index(r.stores, store)]
}

// reloadStates catches up with whoever held the lock since the survey.
func (r *syncRun) reloadStates() (err error) {
	for _, s := range r.surveys {
		if s.state, err = r.stateOf(s.store); err != nil {
			r.failed = err
			return err
		}
	}
	return nil
}

func (r *syncRun) status() Status {
	status := Status{Behind: r.behind}
	for i, s := range r.surveys {
		if i == 0 || s.state.SyncedAt.Before(status.SyncedAt) {
			status.SyncedAt = s.state.SyncedAt
		}
		if s.state.Total > status.Total {
			status.Done, status.Total = s.state.Done, s.state.Total
		}
		status.Problems = append(status.Problems, s.problems...)
	}
	return status
}
