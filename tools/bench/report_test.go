package main

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestVerdicts(t *testing.T) {
	var times sample
	for ms := 20; ms > 0; ms-- {
		times = append(times, time.Duration(ms)*time.Millisecond)
	}
	var found tally
	found.add(true, "login")
	found.add(false, "typo")
	found.add(false, "typo")

	var r report
	r.addRatio("median", times.median(), 2*time.Millisecond, 5)
	r.addRatio("p95", times.percentile(95), 2*time.Millisecond, 5)
	r.addRatio("never run", sample{}.median(), time.Second, 5)
	r.addMemory("memory", 40_100_000, 40)
	r.addShare("size", 5e6, 100e6, 10)
	r.addTally("found", found)
	want := []string{
		"| median | 5.0× (10.00 ms against 2.00 ms) | ≤ 5× | met |\n",
		"| p95 | 9.5× (19.00 ms against 2.00 ms) | ≤ 5× | **missed** |\n",
		"| never run | 0.0× (0.00 ms against 1.00 s) | ≤ 5× | **missed** |\n",
		"| memory | 40.1 MB | ≤ 40 MB | **missed** |\n",
		"| size | 5.0% (5.0 MB of 100.0 MB) | ≤ 10% | met |\n",
		"| found | 1 of 3, not [\"typo\"] | all | **missed** |\n",
	}
	if diff := cmp.Diff(want, r.lines); diff != "" {
		t.Error(diff)
	}
}
