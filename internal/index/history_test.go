package index

import (
	"os"
	"strings"
	"testing"
	"time"

	"ccjump/internal/synth"
)

func TestTheHistoryRemembersADeletedSession(t *testing.T) {
	f := newFixture(t)
	s := f.files.Session(synth.Header{Cwd: "/src/api", Start: noon}).Prompt("First").Reply("walrus").Prompt("Second").MustWrite()
	f.sync()
	same(t, "traits with a transcript", f.card(s.ID).Traits, 0)
	same(t, "prompts with a transcript", f.facts(s.ID).PromptCount, 2)

	must(t, os.Remove(s.Path))
	f.sync()
	card := f.card(s.ID)
	same(t, "card", []any{card.Traits, card.Title, card.Cwd, card.Active},
		[]any{HistoryOnly, "First", "/src/api", noon.Add(2 * time.Second).UnixMilli()})
	prompts, err := f.Prompts(card)
	must(t, err)
	same(t, "prompts", prompts, "First\nSecond\n")
	f.wantFound("second", s.ID)
	f.wantFound("walrus")
}

func TestHistoryLinesThatAreNoPromptOfASessionMakeNoRow(t *testing.T) {
	f := newFixture(t)
	must(t, f.files.History(synth.ID(1), "/src", "/exit", noon))
	must(t, f.files.History("", "/src", "From a version that named no session", noon))
	must(t, f.files.History("../../etc", "/src", "Not an id", noon))
	f.sync()
	same(t, "titles", f.titles(), nil)
}

func TestAHistoryThatIsRewrittenOrDeletedIsForgotten(t *testing.T) {
	f := newFixture(t)
	must(t, f.files.History(synth.ID(1), "/src", "Pruned", noon))
	must(t, f.files.History(synth.ID(2), "/src", "Spared", noon))
	f.sync()
	_, rest, _ := strings.Cut(string(read(t, historyPath(f.store))), "\n")
	write(t, historyPath(f.store), []byte(rest))
	f.sync()
	same(t, "titles", f.titles(), []string{"Spared"})
	same(t, "prompts", f.facts(synth.ID(2)).PromptCount, 1)
	f.wantFound("pruned")

	must(t, os.Remove(historyPath(f.store)))
	f.sync()
	same(t, "titles", f.titles(), nil)
}

func TestAQuickSyncReadsOneStepOfALongHistory(t *testing.T) {
	const prompts = 6
	f := newFixture(t)
	f.sync()
	for range prompts {
		must(t, f.files.History(synth.ID(1), "/src", strings.Repeat("word ", historyStep/10), noon))
	}
	same(t, "behind", f.quickSync().Behind, true)
	same(t, "prompts after one step", f.facts(synth.ID(1)).PromptCount, 2)
	f.sync()
	same(t, "prompts", f.facts(synth.ID(1)).PromptCount, prompts)
}
