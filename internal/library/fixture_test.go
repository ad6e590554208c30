package library

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"ccjump/internal/config"
	"ccjump/internal/keep"
	"ccjump/internal/proc"
	"ccjump/internal/proc/proctest"
	"ccjump/internal/run/runtest"
	"ccjump/internal/search"
	"ccjump/internal/synth"
	"ccjump/internal/terminal"
)

const day = 24 * time.Hour

// fixture is a home folder, whose sessions are known by their titles.
type fixture struct {
	t        *testing.T
	home     string
	store    *synth.Store
	now      time.Time
	env      map[string]string
	procs    proctest.Fake
	detached []bool // what each request for a detached process asked for
}

func newFixture(t *testing.T) *fixture {
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return &fixture{
		t: t, home: home, store: synth.NewStore(home + "/.claude"), now: time.Now().Truncate(time.Second),
		env: map[string]string{"HOME": home, "CCJUMP_PROCESS_SCAN": "off"}, procs: proctest.Fake{},
	}
}

// library is what a new process would see.
func (f *fixture) library() *Library {
	f.t.Helper()
	getenv := func(name string) string { return f.env[name] }
	paths, err := config.Locate(getenv, "linux")
	must(f.t, err)
	settings := config.Load(paths, getenv, "linux")
	must(f.t, settings.Err())
	desk := terminal.Desk{Runner: runtest.New(f.t), Procs: f.procs, Getenv: getenv, Home: f.home, GOOS: "linux"}
	return New(settings, desk, func() time.Time { return f.now }, func(sync bool) error {
		f.detached = append(f.detached, sync)
		return nil
	})
}

// add writes a session with one prompt, which is its title.
func (f *fixture) add(title string, header synth.Header) *synth.Session {
	return f.store.Session(header).Prompt(title).MustWrite()
}

func (f *fixture) aged(age time.Duration) synth.Header { return synth.Header{Start: f.now.Add(-age)} }

// start makes a session live under a made-up process, and returns its pid.
func (f *fixture) start(id, status string) int {
	f.t.Helper()
	pid := 100 + len(f.procs)
	f.procs[pid] = proctest.Entry{Process: proc.Process{Started: f.now.Add(-time.Hour), StartToken: "42"}}
	f.write(filepath.Join(".claude/sessions", strconv.Itoa(pid)+".json"), `{"pid":`+strconv.Itoa(pid)+`,"sessionId":"`+id+`","cwd":"/src/app",`+
		`"procStart":"42","entrypoint":"cli","version":"2.1.0","status":"`+status+`","waitingFor":"permission"}`)
	return pid
}

func (f *fixture) write(relative, content string) {
	f.t.Helper()
	path := filepath.Join(f.home, relative)
	must(f.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(f.t, os.WriteFile(path, []byte(content), 0o644))
}

func (f *fixture) mark(change func(*keep.Marks)) {
	f.t.Helper()
	must(f.t, f.library().Vault.Mark(change))
}

func (f *fixture) view(freshness Freshness, use func(*View)) {
	f.t.Helper()
	must(f.t, f.library().Read(f.t.Context(), freshness, func(v *View) error {
		use(v)
		return nil
	}))
}

// sync brings the index up to date, which must go without a problem.
func (f *fixture) sync() {
	f.t.Helper()
	f.view(Freshness{}, func(v *View) {
		if len(v.Problems) > 0 {
			f.t.Errorf("problems: %v", v.Problems)
		}
	})
}

func (f *fixture) query(input string) *search.Query {
	f.t.Helper()
	q, err := search.Parse(input, f.now)
	must(f.t, err)
	return &q
}

func (f *fixture) entries(v *View, input string, scope Scope) []Entry {
	f.t.Helper()
	entries, err := v.Sessions(f.query(input), scope)
	must(f.t, err)
	return entries
}

func (f *fixture) shows(v *View, input string, scope Scope, want ...string) {
	f.t.Helper()
	var got []string
	for _, e := range f.entries(v, input, scope) {
		got = append(got, e.Title)
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("%q with %+v lists %q, want %q", input, scope, got, want)
	}
}

// lists checks the titles that an up-to-date view lists, and their order.
func (f *fixture) lists(input string, scope Scope, want ...string) {
	f.t.Helper()
	f.view(Freshness{}, func(v *View) { f.shows(v, input, scope, want...) })
}

func (f *fixture) find(ref string) Entry {
	f.t.Helper()
	e, err := f.library().Find(f.t.Context(), ref)
	must(f.t, err)
	return e
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
