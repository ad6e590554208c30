package main

import (
	"slices"
	"time"
)

// sample is the times of like runs.
type sample []time.Duration

// percentile is by nearest rank, so it is always a time that was measured. It is 0 with no runs.
func (s sample) percentile(p int) time.Duration {
	if len(s) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s))[(len(s)*p+99)/100-1]
}

func (s sample) median() time.Duration { return s.percentile(50) }

// tally counts right answers, since a fast wrong one is worth nothing.
type tally struct {
	right, total int
	wrong        []string // what was asked, once each
}

func (t *tally) add(right bool, asked string) {
	t.total++
	if right {
		t.right++
	} else if !slices.Contains(t.wrong, asked) {
		t.wrong = append(t.wrong, asked)
	}
}
