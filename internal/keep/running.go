package keep

import (
	"slices"
	"time"
)

const runningFile = "running.json"

const (
	// together is how far apart sessions may end and still count as ending at once.
	together = 30 * time.Second
	// offered is how long after they were found to have ended sessions are offered for reopening.
	offered = 24 * time.Hour
)

// Roll records which sessions run in a terminal, so that they can be reopened.
type Roll struct {
	header
	RecordedAt  time.Time  `json:"recorded_at"`
	Running     []Presence `json:"running,omitempty"`
	Ended       []Presence `json:"ended,omitempty"`       // a moment ago, while others ran on
	Interrupted []Presence `json:"interrupted,omitempty"` // by a restart, or all together
}

// Presence is a session on the roll.
type Presence struct {
	ID      string    `json:"id"`
	PID     int       `json:"pid"`
	EndedAt time.Time `json:"ended_at,omitzero"` // when its end was noticed
}

// Call brings the roll up to date with what runs now, and reports whether that changed it.
// The machine's start is asked for only when it matters.
func (r *Roll) Call(running []Presence, now time.Time, booted func() time.Time) (changed bool) {
	runs := func(p Presence) bool {
		return slices.ContainsFunc(running, func(other Presence) bool { return other.ID == p.ID })
	}
	interrupted := len(r.Interrupted)
	r.Interrupted = slices.DeleteFunc(r.Interrupted, func(p Presence) bool { return runs(p) || now.Sub(p.EndedAt) > offered })
	if slices.Equal(r.Running, running) {
		return len(r.Interrupted) != interrupted
	}
	restarted := len(r.Running) > 0 && booted().After(r.RecordedAt)
	r.Ended = slices.DeleteFunc(r.Ended, func(p Presence) bool { return runs(p) || now.Sub(p.EndedAt) > together })
	survivors := 0
	for _, p := range r.Running {
		// A process that has moved on to another session has not ended.
		sameProcess := !restarted && slices.ContainsFunc(running, func(other Presence) bool { return other.PID == p.PID })
		switch {
		case sameProcess:
			survivors++
		case !runs(p):
			p.EndedAt = now
			r.Ended = append(r.Ended, p)
		}
	}
	if restarted || survivors == 0 && len(r.Ended) > 1 {
		r.Interrupted, r.Ended = append(r.Interrupted, r.Ended...), nil
	}
	r.Running, r.RecordedAt = running, now
	return true
}

// Roll reads the roll as it was last recorded.
func (v Vault) Roll() (Roll, error) {
	var roll Roll
	if err := v.read(runningFile, &roll); err != nil {
		return Roll{}, err
	}
	return roll, nil
}

// UpdateRoll stores what change makes of the roll, if it reports a change.
func (v Vault) UpdateRoll(change func(*Roll) bool) error {
	var roll Roll
	return v.update(runningFile, &roll, func() bool { return change(&roll) })
}
