package library

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccjump/internal/index"
	"ccjump/internal/session"
	"ccjump/internal/synth"
)

func TestNoStoreYet(t *testing.T) {
	for _, instant := range []bool{true, false} {
		f := newFixture(t)
		f.view(Freshness{Instant: instant}, func(v *View) {
			f.shows(v, "word", Scope{})
			if !v.Empty() || len(v.Problems) > 0 || !strings.Contains(v.Advice(), "~/.claude") {
				t.Errorf("instant %v: problems %v, advice %q", instant, v.Problems, v.Advice())
			}
		})
		if _, err := os.Stat(f.store.Dir); !os.IsNotExist(err) {
			t.Errorf("reading made the store: %v", err)
		}
	}
}

func TestAnUnreadableFileIsNamedAndTheOthersShow(t *testing.T) {
	f := newFixture(t)
	path := filepath.Dir(f.add("readable", synth.Header{}).Path) + "/" + synth.ID(9) + ".jsonl"
	// No file mode stops root, but nobody can follow a link with a name this long.
	must(t, os.Symlink(strings.Repeat("x", 300), path))
	f.view(Freshness{}, func(v *View) {
		if f.shows(v, "", Scope{}, "readable"); len(v.Problems) != 1 || !strings.Contains(v.Problems[0].Error(), synth.ID(9)) {
			t.Errorf("problems: %v", v.Problems)
		}
	})
}

func TestTheFirstKeystrokeHasRowsAndLeavesTheRestToADetachedProcess(t *testing.T) {
	f := newFixture(t)
	f.add("first", synth.Header{})
	f.view(Freshness{Instant: true}, func(v *View) {
		if f.shows(v, "fir", Scope{}, "first"); !v.Refreshing {
			t.Error("the view does not say that another look may differ")
		}
	})
	must(t, f.library().RunDetached(t.Context(), true))
	f.view(Freshness{Instant: true}, func(v *View) { f.shows(v, "fir", Scope{}, "first") })
	if !slices.Equal(f.detached, []bool{true}) {
		t.Errorf("detached processes: %v", f.detached)
	}
}

func TestAKeystrokeFindsWhatARunningSessionJustWrote(t *testing.T) {
	f := newFixture(t)
	s := f.add("running", f.aged(20*day))
	f.start(s.ID, "busy")
	f.sync()
	s.Reply("badger").MustWrite()
	f.view(Freshness{Instant: true}, func(v *View) {
		if found := f.entries(v, "badger", Scope{}); len(found) != 1 || found[0].State != session.Working {
			t.Errorf("found %+v", found)
		}
	})
}

func TestADamagedIndexIsRebuilt(t *testing.T) {
	for _, instant := range []bool{true, false} {
		f := newFixture(t)
		f.add("one", synth.Header{})
		f.sync()
		must(t, os.WriteFile(index.Path(f.library().Settings.Cache), []byte(strings.Repeat("not a database ", 500)), 0o600))
		f.view(Freshness{Instant: instant}, func(v *View) {
			if f.shows(v, "one", Scope{}, "one"); len(v.Problems) > 0 {
				t.Errorf("instant %v: problems %v", instant, v.Problems)
			}
		})
	}
}

func TestWithoutACacheFolderTheSessionsStillShow(t *testing.T) {
	f := newFixture(t)
	f.add("one", synth.Header{})
	f.write(".cache", "a file in the way")
	for _, instant := range []bool{true, false} {
		f.view(Freshness{Instant: instant}, func(v *View) {
			if f.shows(v, "one", Scope{}, "one"); len(v.Problems) != 1 || !strings.Contains(v.Problems[0].Error(), "cannot keep the index") || v.Refreshing {
				t.Errorf("instant %v: problems %v, refreshing %v", instant, v.Problems, v.Refreshing)
			}
		})
	}
	if err := f.library().Read(t.Context(), Freshness{OnDisk: true}, func(*View) error { return nil }); err == nil {
		t.Error("a read that needs the disk succeeded")
	}
}

func TestTheCallersErrorIsReturnedWithoutASecondCall(t *testing.T) {
	failure, calls := errors.New("no"), 0
	err := newFixture(t).library().Read(t.Context(), Freshness{}, func(*View) error {
		calls++
		return failure
	})
	if !errors.Is(err, failure) || calls != 1 {
		t.Errorf("%d calls gave %v", calls, err)
	}
}
