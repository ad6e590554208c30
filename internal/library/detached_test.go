package library

import (
	"os"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"ccjump/internal/keep"
	"ccjump/internal/synth"
)

func TestOnlyOneDetachedProcessRuns(t *testing.T) {
	f := newFixture(t)
	f.add("one", synth.Header{})
	l := f.library()
	must(t, os.MkdirAll(l.Settings.Cache, 0o700))
	other := flock.New(l.cached(indexerLock))
	must(t, other.Lock())
	defer other.Close()

	must(t, l.RunDetached(t.Context(), true))
	f.view(Freshness{Instant: true}, func(v *View) {
		if !v.Refreshing {
			t.Error("the second process synced")
		}
	})
	if len(f.detached) > 0 {
		t.Error("a keystroke started another")
	}
}

func TestKeystrokesReportWhyTheDetachedProcessFailed(t *testing.T) {
	f := newFixture(t)
	s := f.add("kept", synth.Header{})
	f.mark(func(m *keep.Marks) { m.Kept.Put(s.ID, true) })
	const obstacle = ".local/share/ccjump/kept"
	f.write(obstacle, "a file in the way")
	if f.library().RunDetached(t.Context(), true) == nil {
		t.Fatal("the copy did not fail")
	}
	f.view(Freshness{Instant: true}, func(v *View) {
		if len(v.Problems) != 1 || !strings.Contains(v.Problems[0].Error(), "cannot keep a copy") || v.Refreshing {
			t.Errorf("problems %v, refreshing %v", v.Problems, v.Refreshing)
		}
	})
	must(t, os.Remove(f.home+"/"+obstacle))
	must(t, f.library().RunDetached(t.Context(), true))
	f.view(Freshness{Instant: true}, func(v *View) {
		if len(v.Problems) > 0 {
			t.Errorf("after a sync that worked: %v", v.Problems)
		}
	})
}
