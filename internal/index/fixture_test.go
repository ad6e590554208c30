package index

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"ccjump/internal/agent"
	"ccjump/internal/agent/claude"
	"ccjump/internal/session"
	"ccjump/internal/synth"
)

// tester is what *testing.T and *rapid.T have in common.
type tester interface {
	Helper()
	Context() context.Context
	Cleanup(func())
	Fatalf(format string, args ...any)
	Errorf(format string, args ...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func same[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(Bill{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// countingAgent counts the transcript lines that are decoded.
type countingAgent struct {
	claude.Agent
	lines atomic.Int64
}

func (a *countingAgent) Decode(line string) agent.Entry {
	a.lines.Add(1)
	return a.Agent.Decode(line)
}

// fixture is a store and an open index of it.
type fixture struct {
	*Index
	t       tester
	cache   string
	files   *synth.Store
	store   *agent.Store
	decoded *atomic.Int64
}

func newFixture(t *testing.T) *fixture { return fixtureIn(t, t.TempDir(), t.TempDir()) }

func fixtureIn(t tester, home, cache string) *fixture {
	t.Helper()
	counting := &countingAgent{}
	store := &agent.Store{Agent: counting, Dir: filepath.Join(home, "claude"), KeptDir: filepath.Join(home, "kept")}
	f := &fixture{t: t, cache: cache, files: synth.NewStore(store.Dir), store: store, decoded: &counting.lines}
	f.open()
	return f
}

func (f *fixture) open() {
	f.t.Helper()
	x, err := Open(f.t.Context(), f.cache, []*agent.Store{f.store})
	must(f.t, err)
	f.t.Cleanup(func() { x.Close() })
	f.Index = x
}

var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

// session starts one that, like any in an editor, leaves nothing in the history.
func (f *fixture) session() *synth.Session {
	return f.files.Session(synth.Header{Entrypoint: "claude-vscode", Start: noon})
}

func (f *fixture) sync() {
	f.t.Helper()
	status, err := f.Sync(f.t.Context(), nil)
	must(f.t, err)
	if status.Behind || len(status.Problems) > 0 {
		f.t.Fatalf("after a full sync: %+v", status)
	}
}

func (f *fixture) quickSync(hot ...string) Status {
	f.t.Helper()
	status, err := f.QuickSync(f.t.Context(), hot)
	must(f.t, err)
	return status
}

func (f *fixture) cards() []Card {
	f.t.Helper()
	cards, err := f.Cards(0)
	must(f.t, err)
	return cards
}

func (f *fixture) titles() (titles []string) {
	f.t.Helper()
	for _, card := range f.cards() {
		titles = append(titles, card.Title)
	}
	slices.Sort(titles)
	return titles
}

func (f *fixture) card(id string) *Card {
	f.t.Helper()
	cards := f.cards()
	at := slices.IndexFunc(cards, func(card Card) bool { return card.ID == id })
	if at < 0 {
		f.t.Fatalf("%s has no card among %+v", id, cards)
	}
	return &cards[at]
}

func (f *fixture) details(id string) Details {
	f.t.Helper()
	details, err := f.Details(f.card(id))
	must(f.t, err)
	return details
}

func (f *fixture) facts(id string) session.Session { return f.details(id).Session }

// wantFound checks which sessions a look-up finds. Chunks of a source without a card count as "".
func (f *fixture) wantFound(folded string, ids ...string) {
	f.t.Helper()
	chunks, err := f.Chunks(folded)
	must(f.t, err)
	owners := map[int64]string{}
	for _, card := range f.cards() {
		owners[card.Key] = card.ID
	}
	var found []string
	for _, chunk := range chunks {
		found = append(found, owners[chunk.Key()])
	}
	slices.Sort(found)
	same(f.t, "sessions found by "+folded, slices.Compact(found), slices.Sorted(slices.Values(ids)))
}

func read(t tester, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func write(t tester, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, data, 0o600))
}

func move(t tester, from, to string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(to), 0o700))
	must(t, os.Rename(from, to))
}

// elsewhere is a transcript's path in another project's folder.
func (f *fixture) elsewhere(s *synth.Session) string {
	return filepath.Join(f.store.Dir, agent.TranscriptIn("projects/-other", s.ID))
}

// settleFolders dates the folders in the past, so that a quick sync trusts their times.
func (f *fixture) settleFolders() {
	f.t.Helper()
	folders, err := f.store.Agent.Folders(f.store.Dir)
	must(f.t, err)
	for _, folder := range folders {
		must(f.t, os.Chtimes(filepath.Join(f.store.Dir, folder), noon, noon))
	}
}
