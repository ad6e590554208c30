package library

import (
	"errors"
	"strings"
	"testing"
	"time"

	"ccjump/internal/keep"
	"ccjump/internal/synth"
)

func TestFindByIDPrefix(t *testing.T) {
	const first, second, upper = "abcdef01-1000-4000-8000-000000000000", "abcdef01-2000-4000-8000-000000000000", "ABD12345-0000-4000-8000-00000000000F"
	f := newFixture(t)
	for _, id := range []string{first, second, upper} {
		f.add("hello", synth.Header{ID: id})
	}
	for ref, want := range map[string]string{
		first: first, "abcdef01-2": second, "ABCDEF01-1\r\n": first, upper: upper, strings.ToLower(upper): upper, "abd": upper,
	} {
		if got := f.find(ref).ID; got != want {
			t.Errorf("%q finds %s, want %s", ref, got, want)
		}
	}
	for id, want := range map[string]string{first: "abcdef01-1", second: "abcdef01-2", upper: "ABD12345"} {
		if got := f.find(id).Ref; got != want {
			t.Errorf("%s has the ref %q, want %q", id, got, want)
		}
	}
	if _, err := f.library().Find(t.Context(), "ab"); err == nil || !strings.Contains(err.Error(), "3 sessions") || !strings.Contains(err.Error(), first) {
		t.Errorf("an ambiguous prefix gives %v", err)
	}
	for _, ref := range []string{"", " ", "f", "../x", synth.ID(9)} {
		if _, err := f.library().Find(t.Context(), ref); !errors.Is(err, ErrNoSession) {
			t.Errorf("%q gives %v", ref, err)
		}
	}
}

func TestFindSeesWhatWasJustWritten(t *testing.T) {
	f := newFixture(t)
	s := f.add("first", f.aged(20*day))
	f.sync()
	s.Prompt("second").Edit("a.go", "x", "y").MustWrite()
	e := f.find(s.ID)
	f.view(Freshness{}, func(v *View) {
		if files, err := v.FilesOf(&e); err != nil || e.LastPrompt != "second" || strings.Join(files, " ") != "/src/app/a.go" {
			t.Errorf("last prompt %q, files %q, error %v", e.LastPrompt, files, err)
		}
	})
}

func TestDeletionNotice(t *testing.T) {
	const none = 0
	for name, c := range map[string]struct {
		settings  string
		age, left time.Duration
	}{
		"far off":          {age: 24 * day, left: none},
		"near":             {age: 26 * day, left: 4 * day},
		"overdue":          {age: 31 * day, left: -day},
		"short period":     {`{"cleanupPeriodDays": 7}`, 4 * day, 3 * day},
		"long period":      {`{"cleanupPeriodDays": 365}`, 29 * day, none},
		"never":            {`{"cleanupPeriodDays": 99999}`, 400 * day, none},
		"damaged settings": {`{"cleanupPer`, 29 * day, day},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.write(".claude/settings.json", c.settings)
			at := f.find(f.add("hello", f.aged(c.age)).ID).DeletesAt
			if at.IsZero() != (c.left == none) || c.left != none && at.Sub(f.now).Round(time.Hour) != c.left {
				t.Errorf("deletes at %v, want in %v", at, c.left)
			}
		})
	}
}

func TestKeptAndLiveSessionsHaveNoDeletionNotice(t *testing.T) {
	f := newFixture(t)
	kept, live := f.add("kept", f.aged(29*day)), f.add("live", f.aged(29*day))
	f.mark(func(m *keep.Marks) { m.Kept.Put(kept.ID, true) })
	f.start(live.ID, "idle")
	for _, id := range []string{kept.ID, live.ID} {
		if e := f.find(id); !e.DeletesAt.IsZero() {
			t.Errorf("%s deletes at %v", e.Title, e.DeletesAt)
		}
	}
}

func TestAMissingFolderIsMarked(t *testing.T) {
	f := newFixture(t)
	if f.find(f.add("here", synth.Header{Cwd: f.home}).ID).CwdMissing {
		t.Error("a folder that exists is marked as missing")
	}
	if !f.find(f.add("gone", synth.Header{Cwd: f.home + "/gone"}).ID).CwdMissing {
		t.Error("a folder that is gone is not marked")
	}
}
