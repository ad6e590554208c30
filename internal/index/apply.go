package index

import (
	"cmp"
	"context"
	"time"

	"ccjump/internal/agent"
)

const (
	// commitInterval is how soon other processes see what a long sync has read.
	commitInterval = 400 * time.Millisecond
	// mergeAfter is how many bytes a sync must read for a merge of the terms to pay off.
	mergeAfter = 64 << 20
)

// apply brings the index in line with the surveys. The caller holds the lock. Every commit leaves
// it consistent, so a kill costs only the work since the last. Nothing is flushed to the disk:
// after a power cut a damaged index is rebuilt.
func (r *syncRun) apply(ctx context.Context) error {
	if err := r.script(`PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; BEGIN IMMEDIATE`); err != nil {
		return err
	}
	err := r.applyAll(ctx)
	if err = cmp.Or(err, r.failed); err != nil {
		_ = r.script(`ROLLBACK`) // SQLite may have done so already
		r.failed = nil
		clear(r.backlog)
		clear(r.elections)
	}
	return err
}

func (r *syncRun) applyAll(ctx context.Context) error {
	bulk := r.total > mergeAfter
	if bulk {
		if err := r.setMerging(false); err != nil {
			return err
		}
	}
	for _, s := range r.surveys {
		if err := r.readHistory(s); err != nil {
			return err
		}
	}
	if err := r.readQueue(ctx); err != nil {
		return err
	}
	purged := false
	for _, s := range r.surveys {
		// Last, so that a transcript which moved is never without a row.
		for _, k := range s.gone {
			if err := r.remove(s.store, k.id, k.key); err != nil {
				return err
			}
		}
		purged = purged || s.state.Purged
	}
	if r.full {
		if err := r.settleTerms(purged || r.purged || bulk); err != nil {
			return err
		}
	}
	for _, s := range r.surveys {
		if s.folders != nil {
			s.state.Folders = s.folders
		}
		if r.full {
			s.state.SyncedAt, s.state.Purged, r.purged, r.done, r.total = r.began, false, false, 0, 0
		}
	}
	return r.commit(false)
}

// settleTerms ends a full sync. It always turns merging on, since a killed sync may have left it off.
func (r *syncRun) settleTerms(mergeAll bool) error {
	if mergeAll {
		if err := cmp.Or(r.commit(true), r.exec(`INSERT INTO terms (terms) VALUES ('optimize')`)); err != nil {
			return err
		}
	}
	return r.setMerging(true)
}

func (r *syncRun) commit(more bool) error {
	if err := cmp.Or(r.writeBacklog(), r.writeShelves()); err != nil {
		return err
	}
	for _, s := range r.surveys {
		if s.state.Purged = s.state.Purged || r.purged; r.full {
			s.state.Done, s.state.Total = r.done, r.total
		}
		if err := r.saveState(s.store, &s.state); err != nil {
			return err
		}
	}
	if more {
		return r.script(`COMMIT; BEGIN IMMEDIATE`)
	}
	return r.script(`COMMIT`)
}

func (r *syncRun) readHistory(s *survey) error {
	for atEnd := !s.history; !atEnd; {
		var err error
		if atEnd, err = r.syncHistory(s, r.sampling()); err != nil {
			return err
		}
		if !atEnd && !r.full {
			r.behind = true
			break
		}
	}
	return nil
}

// readQueue reads sources on several goroutines, one step at a time, and writes on this one.
func (r *syncRun) readQueue(ctx context.Context) error {
	readers := startReaders(ctx, len(r.queue))
	defer readers.close()
	committed := time.Now()
	for queue := r.queue; len(queue) > 0 || readers.busy(); {
		if len(queue) > 0 && readers.haveRoom() {
			s, err := r.load(queue[0])
			if queue = queue[1:]; err != nil {
				return err
			}
			if !r.full && s.key == 0 && s.size() > quickBudget { // replaced, so more than the survey saw
				r.postpone(&s.sighting)
			} else {
				readers.give(s)
			}
			continue
		}
		s, read := readers.take()
		if err := cmp.Or(ctx.Err(), r.write(s)); err != nil {
			return err
		}
		if r.advance(read); s.finished {
			r.finish(s)
		} else {
			readers.give(s)
		}
		if time.Since(committed) > commitInterval {
			if err := r.commit(true); err != nil {
				return err
			}
			committed = time.Now()
		}
	}
	return nil
}

func (r *syncRun) advance(bytes int64) {
	if r.done = min(r.done+bytes, r.total); r.progress != nil {
		r.progress(r.done, r.total)
	}
}

func (r *syncRun) finish(s *source) {
	if s.err == nil {
		return
	}
	survey := r.surveyOf(s.store)
	survey.revisit(s.path)
	survey.report(s.err)
	r.behind = r.behind || agent.Absent(s.err) // it moved or went while it was read
}
