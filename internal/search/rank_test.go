package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"ccjump/internal/index"
	"ccjump/internal/session"
	"ccjump/internal/synth"
)

func ageing(age time.Duration) synth.Header { return synth.Header{Start: now.Add(-age)} }

func TestAllBonusesAreWorthLessThanOnePlace(t *testing.T) {
	if sum := togetherBonus + closenessBonus + wholeBonus + frequencyBonus + recencyBonus; sum >= placeStep {
		t.Errorf("the bonuses add up to %v, and a place is %v", sum, placeStep)
	}
	if best := placeStep * float64(byNumber+1); oneShotPenalty < best {
		t.Errorf("a one-shot loses %v, and may score %v", oneShotPenalty, best)
	}
}

func TestScores(t *testing.T) {
	const (
		halfRecent = recencyBonus / 2
		title      = placeStep*float64(inTitle) + halfRecent
		label      = placeStep*float64(inLabel) + halfRecent
		prompt     = placeStep*float64(inPrompt) + halfRecent
		reply      = placeStep*float64(inReply) + halfRecent
	)
	f := newFixture(t)
	f.addWith("it", synth.Header{Cwd: "/src/harbour", Branch: "lantern"}).AITitle("blue heron").Tag("urgent").Prompt("pelican perch").Reply("badger")
	card := f.card("it")
	card.Active = now.Add(-recencyHalved).UnixMilli()
	// These are the scores before any conversation is read.
	for query, want := range map[string]float64{
		"heron":          title + wholeBonus + frequencyBonus*5/10,
		"her":            title + frequencyBonus*3/10,
		"blue heron":     title + wholeBonus + frequencyBonus*4.5/10 + togetherBonus + closenessBonus,
		"harbour":        label + wholeBonus,
		"lant":           label,
		"urgent":         label + wholeBonus,
		"pelican":        prompt,
		"perch pelican":  prompt + togetherBonus,
		"pelican badger": (prompt + reply) / 2,
		"badger":         reply,
	} {
		r := &run{Options: Options{Now: now}, index: f.index}
		q := f.parse(query)
		must(t, r.filter(f.cards, q))
		must(t, r.gather(q, refined))
		if c := (candidate{card: card}); !r.score(&c) || fmt.Sprintf("%.6f", c.score) != fmt.Sprintf("%.6f", want) {
			t.Errorf("%q scores %v, want %v", query, c.score, want)
		}
	}
}

func TestABetterPlaceBeatsEveryBonus(t *testing.T) {
	const old = 100 * recencyHalved
	f := newFixture(t)
	f.addWith("reply", ageing(0)).Prompt("hello").Reply(strings.Repeat("cache ", 5000))
	f.addWith("prompt", ageing(old)).Prompt("caches")
	f.addWith("branch", synth.Header{Branch: "caches", Start: now.Add(-2 * old)}).Prompt("hello")
	f.addWith("title", ageing(3*old)).AITitle("Something about the caches").Prompt("hello")
	f.addWith("one-shot", synth.Header{Entrypoint: "sdk-cli", Start: now}).AITitle("cache").Prompt("cache")
	f.ranks("cache", "title", "branch", "prompt", "reply", "one-shot")
}

func TestAHeadlessConversationIsNoOneShot(t *testing.T) {
	f := newFixture(t)
	f.add("interactive").Prompt("cache")
	f.addWith("chat", synth.Header{Entrypoint: "sdk-ts"}).AITitle("cache").Prompt("one").Prompt("two")
	f.ranks("cache", "chat", "interactive")
}

// In each of these the session that should win is the older, so recency cannot be why.
func TestBonusesDecideWithinAPlace(t *testing.T) {
	gap := strings.Repeat("so ", closenessHalved)
	for name, c := range map[string]struct{ query, better, worse string }{
		"close":    {"race condition", "a race condition", "a race " + gap + "condition"},
		"whole":    {"test", "a test", "a testament"},
		"frequent": {"redis", "redis, redis and redis", "redis and more"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.addWith("worse", ageing(day)).Prompt(c.worse)
			f.addWith("better", ageing(2*day)).Prompt(c.better)
			f.ranks(c.query, "better", "worse")
		})
	}
}

func TestTheRecentSessionWinsATie(t *testing.T) {
	f := newFixture(t)
	f.addWith("old", ageing(recencyHalved)).Prompt("cache")
	f.addWith("new", ageing(day)).Prompt("cache")
	f.addWith("live", ageing(2*recencyHalved)).Prompt("cache")
	f.card("live").State = session.Idle
	f.ranks("cache", "live", "new", "old")
}

func TestANameBeatsItsWordsApart(t *testing.T) {
	f := newFixture(t)
	for range refined + 10 {
		f.addWith("apart", ageing(0)).Prompt("the user has no idea")
	}
	f.addWith("respelled", ageing(day)).Prompt("hello").Reply("the userID")
	f.addWith("name", ageing(2*day)).Prompt("add user_id")
	if got := f.namesOf(f.hits("user_id", Options{Limit: 3})); !slices.Equal(got, []string{"name", "respelled", "apart"}) {
		t.Errorf("got %q", got)
	}
}

func TestQuotesFindANameBeyondTheCheckedChunks(t *testing.T) {
	f := newFixture(t)
	for range checkedChunks {
		f.addWith("apart", ageing(0)).Prompt("the user has an id")
	}
	f.addWith("name", ageing(day)).Prompt("add user_id")
	f.ranks(`"user_id"`, "name")
	if found := f.find("user_id"); len(found) != checkedChunks+1 {
		t.Errorf("found %d sessions, want all", len(found))
	}
}

func TestALetterBeingTypedCanOnlyRaiseASession(t *testing.T) {
	f := newFixture(t)
	f.addWith("in title", ageing(3*day)).AITitle("auth setup").Prompt("hello")
	f.addWith("in path", synth.Header{Cwd: "/src/api", Start: now.Add(-day)}).AITitle("auth reset").Prompt("hello")
	f.addWith("nowhere", synth.Header{Cwd: "/api", Start: now.Add(-2 * day)}).AITitle("auth retry").Prompt("hello")
	f.ranks("auth", "in path", "nowhere", "in title")
	f.ranks("auth s", "in title", "in path", "nowhere")
}

func TestOrderWithoutWords(t *testing.T) {
	f := newFixture(t)
	order := []string{"waiting", "working", "idle", "pinned", "new", "old"}
	for i, name := range order {
		f.addWith(name, ageing(time.Duration(len(order)-i)*day)).Prompt("hello")
	}
	f.card("old").Active = 0
	f.card("pinned").Traits |= index.Pinned
	for _, state := range []session.State{session.Waiting, session.Working, session.Idle} {
		f.card(string(state)).State = state
	}
	f.ranks("", order...)
	f.ranks("project:app -absent", order...)
}

func TestPagesAddUpToTheWholeList(t *testing.T) {
	f := newFixture(t)
	for i := range 3 * refined {
		s := f.addWith(fmt.Sprint(i), ageing(time.Duration(i*7%50)*day)).Prompt("cache" + strings.Repeat(" so", i%9) + " layer")
		if i%2 == 0 {
			s.AITitle("cache" + strings.Repeat("s", i%3))
		}
	}
	for _, query := range []string{"", "cache", "cache layer", `"cache so"`, "cache-layer", `cache -"so so"`} {
		var paged []string
		for offset := 0; offset <= 3*refined; offset += 17 {
			paged = append(paged, f.namesOf(f.hits(query, Options{Offset: offset, Limit: 17}))...)
		}
		f.ranks(query, paged...)
	}
}
