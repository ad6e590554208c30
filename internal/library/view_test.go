package library

import (
	"os"
	"strings"
	"testing"

	"ccjump/internal/index"
	"ccjump/internal/keep"
	"ccjump/internal/session"
	"ccjump/internal/synth"
)

func TestOrder(t *testing.T) {
	f := newFixture(t)
	f.add("older", f.aged(2*day))
	f.add("newer", f.aged(day))
	pinned := f.add("pinned", f.aged(3*day))
	f.mark(func(m *keep.Marks) { m.Pinned.Put(pinned.ID, true) })
	f.start(f.add("idle", f.aged(4*day)).ID, "idle")
	f.start(f.add("working", f.aged(5*day)).ID, "busy")
	f.start(f.add("waiting", f.aged(6*day)).ID, "waiting")
	f.lists("", Scope{}, "waiting", "working", "idle", "pinned", "newer", "older")
	f.lists("", Scope{Offset: 2, Limit: 2}, "idle", "pinned")
	f.lists("", Scope{Offset: 9, Limit: 2})
	f.view(Freshness{}, func(v *View) {
		live, err := v.Live()
		must(t, err)
		if len(live) != 3 || v.CountIn(session.Waiting, session.Closed) != 4 || v.Count(index.Pinned) != 1 || v.Len() != 6 {
			t.Errorf("%d live of %d", len(live), v.Len())
		}
	})
}

func TestTheProcessThatNeedsTheUserSpeaksForItsSession(t *testing.T) {
	f := newFixture(t)
	s := f.add("twice", synth.Header{})
	f.start(s.ID, "idle")
	pid := f.start(s.ID, "waiting")
	if e := f.find(s.ID); e.State != session.Waiting || e.PID != pid || e.WaitingFor != "permission" || len(e.Processes) != 2 {
		t.Errorf("got %+v", e)
	}
}

func TestARunningSessionIsListedBeforeItsFirstPrompt(t *testing.T) {
	f := newFixture(t)
	f.add("closed", synth.Header{})
	f.start(synth.ID(7), "idle")
	f.start(synth.ID(8), "idle")
	f.lists("", Scope{}, "New session", "New session", "closed")
	f.lists("closed", Scope{}, "closed")
	if e := f.find(synth.ID(7)); e.Cwd != "/src/app" || e.Project != "app" || e.State != session.Idle {
		t.Errorf("got %+v", e)
	}
}

func TestHiddenAndArchivedSessionsLeaveTheList(t *testing.T) {
	f := newFixture(t)
	f.add("plain", f.aged(day))
	hidden, archived := f.add("hidden", f.aged(2*day)), f.add("archived", f.aged(3*day))
	f.write(strings.TrimSuffix(strings.TrimPrefix(archived.Path, f.home), ".jsonl")+"/archived.json", `{"archived":true}`)
	f.mark(func(m *keep.Marks) { m.Hidden.Put(hidden.ID, true) })

	f.lists("", Scope{}, "plain")
	f.lists("archived", Scope{})
	f.lists("is:hidden", Scope{}, "hidden", "archived")
	f.lists("", Scope{All: true}, "plain", "hidden", "archived")
	if !f.find(archived.ID).Hidden {
		t.Error("the archived session does not say that it is hidden")
	}
	f.mark(func(m *keep.Marks) { m.Visible.Put(archived.ID, true) })
	f.lists("", Scope{}, "plain", "archived")
}

func TestAnExpiredSessionKeepsOnlyItsPrompts(t *testing.T) {
	f := newFixture(t)
	s := f.add("first", synth.Header{}).Reply("badger").Prompt("second").MustWrite()
	f.lists("badger", Scope{}, "first")
	must(t, os.Remove(s.Path))

	f.lists("", Scope{})
	f.lists("badger", Scope{All: true})
	f.lists("second is:expired", Scope{}, "first")
	e := f.find(s.ID)
	if e.State != session.Expired || strings.Join(e.Prompts, "|") != "first|second" || !e.DeletesAt.IsZero() {
		t.Errorf("got %+v", e)
	}
}

func TestSessionsThatEndTogetherAreInterrupted(t *testing.T) {
	f := newFixture(t)
	hidden := f.add("hidden", f.aged(day))
	f.mark(func(m *keep.Marks) { m.Hidden.Put(hidden.ID, true) })
	f.start(hidden.ID, "idle")
	f.start(f.add("one", f.aged(day)).ID, "idle")
	f.start(f.add("two", f.aged(2*day)).ID, "busy")
	f.add("closed", f.aged(day))
	f.lists("is:interrupted", Scope{})
	clear(f.procs)
	f.lists("is:interrupted", Scope{All: true}, "one", "two")
	f.now = f.now.Add(2 * day)
	f.lists("is:interrupted", Scope{})
}

func TestDamagedMarksAreReportedAndTheSessionsStillShow(t *testing.T) {
	f := newFixture(t)
	s := f.add("one", synth.Header{})
	f.mark(func(m *keep.Marks) { m.Hidden.Put(s.ID, true) })
	f.write(".local/share/ccjump/state.json", "{")
	f.view(Freshness{}, func(v *View) {
		if f.shows(v, "", Scope{}, "one"); len(v.Problems) != 1 || !strings.Contains(v.Problems[0].Error(), "state.json") {
			t.Errorf("problems: %v", v.Problems)
		}
	})
}
