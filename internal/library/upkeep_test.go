package library

import (
	"os"
	"strings"
	"testing"

	"ccjump/internal/keep"
	"ccjump/internal/session"
	"ccjump/internal/synth"
)

func TestAKeptSessionOutlivesTheCleanUpAndTheCache(t *testing.T) {
	f := newFixture(t)
	s := f.add("kept", synth.Header{})
	s.Subagent("look").Reply("marmot")
	s.MustWrite()
	f.add("lost", synth.Header{}).Reply("badger marmot").MustWrite()
	f.mark(func(m *keep.Marks) { m.Kept.Put(s.ID, true) })
	f.sync()
	s.Reply("badger").MustWrite()
	f.sync()

	for _, dir := range []string{f.store.Dir + "/projects", f.library().Settings.Cache, f.store.Dir} {
		must(t, os.RemoveAll(dir))
		f.lists("badger marmot", Scope{All: true}, "kept")
		f.lists("is:kept", Scope{}, "kept")
		if e := f.find(s.ID); !e.KeptOnly || e.State != session.Closed || !strings.HasPrefix(e.Path, e.Store.KeptDir) || !e.DeletesAt.IsZero() {
			t.Errorf("without %s: %+v", dir, e)
		}
	}
}

func TestKeepAllSparesWhatTheUserForgot(t *testing.T) {
	f := newFixture(t)
	f.add("kept", f.aged(day))
	forgotten := f.add("forgotten", f.aged(2*day))
	must(t, f.store.History(synth.ID(9), "/src/app", "expired", f.now.Add(-50*day)))
	f.mark(func(m *keep.Marks) { m.Forgotten.Put(forgotten.ID, true) })
	f.lists("is:kept", Scope{All: true})

	f.env["CCJUMP_KEEP_ALL"] = "on"
	f.lists("is:kept", Scope{All: true}, "kept")
	delete(f.env, "CCJUMP_KEEP_ALL")
	must(t, os.RemoveAll(f.store.Dir+"/projects"))
	f.lists("", Scope{}, "kept")
}

func TestACopyThatFailsIsReported(t *testing.T) {
	f := newFixture(t)
	s := f.add("kept", synth.Header{})
	f.mark(func(m *keep.Marks) { m.Kept.Put(s.ID, true) })
	f.write(".local/share/ccjump/kept", "a file in the way")
	f.view(Freshness{}, func(v *View) {
		if f.shows(v, "", Scope{}, "kept"); len(v.Problems) != 1 || !strings.Contains(v.Problems[0].Error(), "cannot keep a copy of "+s.ID) {
			t.Errorf("problems: %v", v.Problems)
		}
	})
}
