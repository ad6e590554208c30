package library

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"

	"ccjump/internal/session"
	"ccjump/internal/synth"
)

func TestProjects(t *testing.T) {
	f := newFixture(t)
	api, cafe := f.home+"/api", norm.NFD.String("/gone/café")
	must(t, os.Mkdir(api, 0o755))
	ago := func(days time.Duration) time.Time { return f.now.Add(-days * day) }
	f.start(f.add("main", synth.Header{Cwd: api, Start: ago(2)}).ID, "idle")
	worktree := f.add("worktree", synth.Header{Cwd: api + "/.claude/worktrees/fix", Start: ago(1)})
	decomposed := f.add("decomposed", synth.Header{Cwd: cafe, Start: ago(3)})
	f.add("composed", synth.Header{Cwd: norm.NFC.String(cafe), Start: ago(4)})
	must(t, f.store.History(synth.ID(9), "/gone/old", "expired", ago(50)))

	want := []session.Project{
		{Name: "api", Path: api, SessionCount: 2, LiveCount: 1, LastActiveAt: ago(1), LatestSession: worktree.ID},
		{Name: "café", Path: cafe, Missing: true, SessionCount: 2, LastActiveAt: ago(3), LatestSession: decomposed.ID},
		{Name: "old", Path: "/gone/old", Missing: true, LastActiveAt: ago(50)},
	}
	f.view(Freshness{}, func(v *View) {
		for query, want := range map[string][]session.Project{"": want, "cafe": want[1:2], "zzz": {}} {
			got, err := v.Projects(f.query(query), Scope{})
			must(t, err)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%q (-want +got):\n%s", query, diff)
			}
		}
	})
}

func TestEntriesSayWhyTheyMatchedAndCanBeToldApart(t *testing.T) {
	f := newFixture(t)
	first := f.add("Login", f.aged(day)).Reply("the token expires").MustWrite()
	second := f.add("Login", f.aged(2*day))
	f.view(Freshness{}, func(v *View) {
		if e := f.entries(v, "expirse", Scope{})[0]; e.Snippet != "the token expires" || !slices.Equal(e.Corrected, []string{"expires"}) {
			t.Errorf("snippet %q, corrected %q", e.Snippet, e.Corrected)
		}
		got := DistinctTitles(f.entries(v, "", Scope{}))
		if want := []string{"Login · " + first.ID[:8], "Login · " + second.ID[:8]}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
