package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ccjump/internal/synth"
)

// keystroke returns the previews of the rows, and whether it asked for any to be made.
func (f *fixture) keystroke() (paths []string, asked bool) {
	f.t.Helper()
	f.view(Freshness{Instant: true}, func(v *View) {
		paths = v.Previews(f.entries(v, "", Scope{Limit: DefaultLimit}))
		asked = v.wantsPreviews
	})
	return paths, asked
}

// preview returns the first row's page, once the detached process has been.
func (f *fixture) preview() (path, html string) {
	f.t.Helper()
	f.sync()
	paths, _ := f.keystroke()
	must(f.t, f.library().RunDetached(f.t.Context(), false))
	data, err := os.ReadFile(paths[0])
	must(f.t, err)
	return paths[0], string(data)
}

func backdate(t *testing.T, path string, age time.Duration) {
	t.Helper()
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
}

func TestPreviewsAreMadeOffTheKeystroke(t *testing.T) {
	f := newFixture(t)
	f.add("pelican", synth.Header{})
	f.sync()
	paths, _ := f.keystroke()
	if _, err := os.Stat(paths[0]); !os.IsNotExist(err) || !slices.Equal(f.detached, []bool{false}) {
		t.Errorf("the page: %v; detached processes: %v", err, f.detached)
	}
	if _, html := f.preview(); !strings.Contains(html, "pelican") {
		t.Error("the page lacks the prompt")
	}
	if _, asked := f.keystroke(); asked {
		t.Error("a fresh page is asked for again")
	}
}

func TestAStalePreviewIsMadeAgain(t *testing.T) {
	f := newFixture(t)
	s := f.add("pelican", f.aged(day))
	path, _ := f.preview()
	backdate(t, path, previewLife/2)
	if _, asked := f.keystroke(); asked {
		t.Error("the page of an unchanged session is asked for again")
	}
	s.At(f.now).Reply("badger").MustWrite()
	if _, html := f.preview(); !strings.Contains(html, "badger") {
		t.Error("the page lacks the new reply")
	}
	backdate(t, s.Path, day)
	backdate(t, path, 2*previewLife)
	f.sync()
	if _, asked := f.keystroke(); !asked {
		t.Error("a page whose ages have drifted is not asked for")
	}
}

func TestAPreviewGoesWithItsStateAndItsSession(t *testing.T) {
	f := newFixture(t)
	s := f.add("pelican", synth.Header{})
	closed, _ := f.preview()
	f.start(s.ID, "waiting")
	waiting, _ := f.preview()
	if _, err := os.Stat(closed); !os.IsNotExist(err) {
		t.Errorf("the page of the old state: %v", err)
	}
	clear(f.procs)
	must(t, os.RemoveAll(f.store.Dir))
	must(t, f.library().RunDetached(t.Context(), true))
	if _, err := os.Stat(waiting); !os.IsNotExist(err) {
		t.Errorf("the page of a deleted session: %v", err)
	}
}

func TestPreviewsAreBounded(t *testing.T) {
	f := newFixture(t)
	for i := range maxPreviews + DefaultLimit {
		s := f.add("hello", f.aged(day+time.Duration(i)*time.Minute))
		if i >= DefaultLimit {
			f.write(filepath.Join(".cache/ccjump", previewDir, s.ID+"-closed.html"), "old")
		}
	}
	path, _ := f.preview()
	files, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if _, asked := f.keystroke(); asked || len(files) != maxPreviews {
		t.Errorf("%d pages, and the rows lack some: %v", len(files), asked)
	}
}
