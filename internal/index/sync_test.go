package index

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"ccjump/internal/agent"
	"ccjump/internal/synth"
)

func TestOnlyNewBytesAreRead(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Why does login fail?").Reply("The token expires.").MustWrite()
	f.sync()
	before := len(read(t, s.Path))

	s.Prompt("Renew it").MustWrite()
	f.decoded.Store(0)
	f.open() // as the next process would
	var progress [2]int64
	_, err := f.Sync(t.Context(), func(done, total int64) { progress = [2]int64{done, total} })
	must(t, err)
	f.sync()

	added := int64(len(read(t, s.Path)) - before)
	same(t, "lines decoded", f.decoded.Load(), 1)
	same(t, "progress", progress, [2]int64{added, added})
	facts := f.facts(s.ID)
	same(t, "prompts", []any{facts.FirstPrompt, facts.LastPrompt, facts.PromptCount}, []any{"Why does login fail?", "Renew it", 2})
	f.wantFound("login", s.ID)
	f.wantFound("renew", s.ID)
}

// The agent touches a transcript whenever it opens the session.
func TestATouchedTranscriptIsNotReadAgain(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Opened").MustWrite()
	f.sync()
	later := noon.Add(time.Hour)
	must(t, os.Chtimes(s.Path, later, later))
	f.sync()
	same(t, "lines decoded", f.decoded.Load(), 1)
	details := f.details(s.ID)
	same(t, "modified and last active", []time.Time{details.Modified, details.Session.LastActiveAt}, []time.Time{later, noon})
}

func TestAHalfWrittenLineIsReadOnceComplete(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("First").Raw(`{"type":"custom-title","customTi`).MustWrite()
	f.sync()
	same(t, "titles", f.titles(), []string{"First"})

	s.Raw(`tle":"Named"}` + "\n").MustWrite()
	f.sync()
	same(t, "titles", f.titles(), []string{"Named"})
	skipped, err := f.Skipped()
	must(t, err)
	same(t, "skipped", skipped, nil)
}

func TestADamagedLineIsCountedOnce(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("First").Raw("not JSON\n").MustWrite()
	f.sync()
	s.Prompt("Second").MustWrite()
	f.sync()
	skipped, err := f.Skipped()
	must(t, err)
	same(t, "skipped", skipped, []Skipped{{Path: s.Path, Damaged: 1}})
	same(t, "prompts", f.facts(s.ID).PromptCount, 2)
}

func TestARewrittenTranscriptIsReadAgain(t *testing.T) {
	padding := strings.Repeat("filler ", 300)
	for name, rewrite := range map[string]func(t *testing.T, path string, old []byte){
		"shrunk": func(t *testing.T, path string, old []byte) {
			write(t, path, old[:bytes.IndexByte(old, '\n')+1])
		},
		"longer, in place": func(t *testing.T, path string, old []byte) {
			write(t, path, bytes.Replace(old, []byte("hunter2"), []byte("[a password]"), 1))
		},
		"by another file": func(t *testing.T, path string, old []byte) {
			write(t, path+".new", bytes.Replace(old, []byte("hunter2"), []byte("*******"), 1))
			move(t, path+".new", path)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			s := f.session().Prompt("Log in " + padding).Reply("Use hunter2 " + padding).MustWrite()
			f.sync()
			f.wantFound("hunter2", s.ID)

			rewrite(t, s.Path, read(t, s.Path))
			f.sync()
			f.wantFound("hunter2")
			f.wantFound("log", s.ID)
			same(t, "prompts", f.facts(s.ID).PromptCount, 1)
		})
	}
}

func TestAMovedTranscriptKeepsOneRow(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Travelling").MustWrite()
	f.sync()
	move(t, s.Path, f.elsewhere(s))
	f.sync()
	same(t, "path", f.facts(s.ID).Path, f.elsewhere(s))
	f.wantFound("travelling", s.ID)
}

func TestOfTwoCopiesTheOneWithTheLatestMessageWins(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Early").MustWrite()
	write(t, f.elsewhere(s), read(t, s.Path))
	write(t, filepath.Join(f.store.Dir, agent.TranscriptIn("projects/-stub", s.ID)), []byte(`{"type":"ai-title","aiTitle":"Stub"}`+"\n"))
	s.Prompt("Late").MustWrite()
	f.sync()
	same(t, "titles", f.titles(), []string{"Early"})
	same(t, "path", f.facts(s.ID).Path, s.Path)

	must(t, os.Remove(s.Path))
	f.sync()
	same(t, "path of what is left", f.facts(s.ID).Path, f.elsewhere(s))
}

func TestDeletedTextLeavesTheDisk(t *testing.T) {
	f := newFixture(t)
	stays := f.session().Prompt("Harmless").MustWrite()
	goes := f.session().Prompt("zqxjkvsecret").Edit("zqxjkvsecret.go", "a", "b").MustWrite()
	onDisk := func() bool {
		must(t, f.Close())
		defer f.open()
		paths, _ := filepath.Glob(filepath.Join(f.cache, "*"))
		var all []byte
		for _, path := range paths {
			all = append(all, read(t, path)...)
		}
		return bytes.Contains(all, []byte("jkvsecret"))
	}
	f.sync()
	same(t, "on disk before", onDisk(), true)

	must(t, os.Remove(goes.Path))
	f.quickSync() // leaves the terms for the next full sync to sweep
	same(t, "titles", f.titles(), []string{"Harmless"})
	f.wantFound("zqxjkvsecret")
	f.sync()
	same(t, "on disk after", onDisk(), false)
	f.wantFound("harmless", stays.ID)
}

func TestAKeptCopyStandsInForADeletedTranscript(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Precious").MustWrite()
	kept := strings.Replace(s.Path, f.store.Dir, f.store.KeptDir, 1)
	write(t, kept, read(t, s.Path))
	want := func(path string, keptOnly bool) {
		t.Helper()
		f.sync()
		details := f.details(s.ID)
		same(t, "source", []any{details.Session.Path, details.KeptOnly}, []any{path, keptOnly})
		f.wantFound("precious", s.ID)
	}
	want(s.Path, false)

	must(t, os.RemoveAll(f.store.Dir))
	want(kept, true)

	must(t, Remove(t.Context(), f.cache))
	f.open()
	want(kept, true)

	write(t, s.Path, read(t, kept))
	want(s.Path, false)
}

func TestOtherStoresRowsAreUntouched(t *testing.T) {
	work := newFixture(t)
	personal := fixtureIn(t, t.TempDir(), work.cache)
	job := work.session().Prompt("Invoice").MustWrite()
	hobby := personal.session().Prompt("Garden").MustWrite()
	same(t, "the id, shared on purpose", hobby.ID, job.ID)
	work.sync()
	personal.sync()
	same(t, "personal", personal.titles(), []string{"Garden"})

	must(t, os.Remove(hobby.Path))
	personal.sync()
	same(t, "personal", personal.titles(), nil)
	same(t, "work", work.titles(), []string{"Invoice"})
	work.decoded.Store(0)
	work.sync()
	same(t, "lines read again", work.decoded.Load(), 0)
	work.wantFound("invoice", job.ID)
}

func TestCompanionsCountAsChanges(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Delegate")
	subagent := s.Subagent("Look around")
	s.MustWrite()
	f.sync()

	subagent.Reply("Found a walrus").MustWrite()
	write(t, filepath.Join(strings.TrimSuffix(s.Path, ".jsonl"), "custom-title.json"), []byte(`{"customTitle":"Renamed"}`))
	f.sync()
	f.wantFound("walrus", s.ID)
	same(t, "titles", f.titles(), []string{"Renamed"})
	same(t, "prompts", f.facts(s.ID).PromptCount, 1)

	must(t, os.Remove(subagent.Path))
	f.sync()
	f.wantFound("walrus")
}

func TestAnUnreadableTranscriptIsNamedAndTheRestAreRead(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Readable").MustWrite()
	fifo := agent.TranscriptIn(filepath.Dir(s.Path), synth.ID(9))
	must(t, syscall.Mkfifo(fifo, 0o600))
	status, err := f.Sync(t.Context(), nil)
	must(t, err)
	same(t, "problems", fmt.Sprint(status.Problems), "["+fifo+" is not a regular file]")
	same(t, "titles", f.titles(), []string{"Readable"})
}

func TestATranscriptLongerThanOneStepIsReadWhole(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Opening").Bash("make", strings.Repeat("x", stepSize/2)).Prompt("Closing")
	s.Subagent("Afterwards")
	s.MustWrite()
	f.sync()
	for _, word := range []string{"opening", "closing", "afterwards"} {
		f.wantFound(word, s.ID)
	}
}

func TestACancelledSyncLeavesNothingHalfDone(t *testing.T) {
	f := newFixture(t)
	for _, prompt := range []string{"One", "Three", "Two"} {
		f.session().Prompt(prompt).MustWrite()
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := f.Sync(ctx, func(_, _ int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("Sync = %v, want it cancelled", err)
	}
	f.sync()
	same(t, "titles", f.titles(), []string{"One", "Three", "Two"})
	same(t, "prompts", f.facts(synth.ID(1)).PromptCount, 1)
}

func TestAQuickSyncLeavesTheFirstBuildToAFullOne(t *testing.T) {
	f := newFixture(t)
	f.session().Prompt("Waiting").MustWrite()
	same(t, "status", f.quickSync(), Status{Behind: true})
	same(t, "lines decoded", f.decoded.Load(), 0)
}

func TestAQuickSyncReadsWhatIsLikelyToHaveChanged(t *testing.T) {
	f := newFixture(t)
	running, unnoticed := f.session().Prompt("Old").MustWrite(), f.session().Prompt("Old").MustWrite()
	typedIn := f.files.Session(synth.Header{Start: noon}).Prompt("Old").MustWrite()
	var recent *synth.Session
	for range recentSessions {
		recent = f.session().After(time.Hour).Prompt("Newer").MustWrite()
	}
	f.settleFolders()
	f.sync()

	for _, s := range []*synth.Session{running, unnoticed, typedIn, recent} {
		s.Prompt("Again").Reply("walrus").MustWrite()
	}
	fresh := f.files.Session(synth.Header{Cwd: "/src/new", Entrypoint: "sdk-cli"}).Prompt("walrus").MustWrite()
	same(t, "behind", f.quickSync(running.ID).Behind, false)
	f.wantFound("walrus", running.ID, typedIn.ID, recent.ID, fresh.ID)

	f.sync()
	f.wantFound("walrus", running.ID, typedIn.ID, recent.ID, fresh.ID, unnoticed.ID)
}

func TestAQuickSyncLeavesALargeChangeAndSaysSo(t *testing.T) {
	f := newFixture(t)
	f.sync()
	f.session().Prompt("Large").Bash("make", strings.Repeat("x", quickBudget)).MustWrite()
	f.session().Prompt("Small").MustWrite()
	f.settleFolders()
	for range 2 {
		same(t, "behind", f.quickSync().Behind, true)
		same(t, "titles", f.titles(), []string{"Small"})
	}
	f.sync()
	same(t, "titles", f.titles(), []string{"Large", "Small"})
}

func TestAQuickSyncDoesNotWaitForAnotherWriter(t *testing.T) {
	f := newFixture(t)
	f.sync()
	f.session().Prompt("New").MustWrite()
	unlock, err := lock(t.Context(), f.cache)
	must(t, err)
	same(t, "behind while locked", f.quickSync().Behind, true)
	unlock()
	same(t, "behind afterwards", f.quickSync().Behind, false)
	same(t, "titles", f.titles(), []string{"New"})
}

func TestAnIndexInMemorySamplesTheNewest(t *testing.T) {
	f := newFixture(t)
	for i := range quickFiles + 1 {
		f.session().After(time.Duration(i) * time.Minute).Prompt(fmt.Sprintf("Task %02d", i)).MustWrite()
	}
	var err error
	f.Index, err = InMemory(t.Context(), f.stores)
	must(t, err)
	defer f.Close()
	same(t, "behind", f.quickSync().Behind, true)
	titles := f.titles()
	same(t, "how many, and the oldest", []any{len(titles), titles[0]}, []any{quickFiles, "Task 01"})
}
