package search

import (
	"cmp"
	"math"
	"time"

	"ccjump/internal/index"
	"ccjump/internal/session"
)

// The ranking.
//
// Each word counts for the best place in which it was found, and a session starts with the mean
// of those places. Then come bonuses, which together are worth less than the step between two
// places: for words that are close to each other, whole rather than prefixes, frequent (or, in a
// title, most of it), and for a recent session. So a title beats a project, a branch or a tag,
// those beat a prompt, and a prompt beats a reply, a command or a path; within one place the
// bonuses decide. A headless one-shot comes after every other session, unless its id or pull
// request was asked for.
//
// Distance, wholeness and repeats inside a conversation need its text, so they are measured for the
// first `refined` sessions only, which then change places among themselves. Likewise a path or a
// name such as user_id is looked for in the `checkedChunks` likeliest chunks, and in the others its
// words count as apart. One letter or a sign after other words earns only the bonuses of a title.
//
// Without words, the order is waiting, working, idle, pinned, and then the rest; the latest first.
type place int8

const (
	nowhere place = iota
	apart         // the words of a path or a name are in one chunk, but were not seen together
	inReply       // or a command, a file's path, a subagent, or the project's path
	inPrompt
	inLabel // project, branch or tag
	inTitle
	_
	byNumber // id or pull request
)

const (
	placeStep      = 100.0
	togetherBonus  = 15.0 // all words within one chunk, or one title
	closenessBonus = 30.0 // and next to each other there
	wholeBonus     = 15.0
	frequencyBonus = 14.0
	recencyBonus   = 25.0
	oneShotPenalty = 1000.0

	refined       = 20
	checkedChunks = 80

	recencyHalved   = 14 * 24 * time.Hour
	closenessHalved = 40  // bytes between the words
	frequencyHalved = 3.0 // mentions after the first
)

// falling goes from 1 towards 0, and is ½ where x is half.
func falling(x, half float64) float64 { return half / (half + math.Max(0, x)) }

func frequency(mentions int) float64 {
	return frequencyBonus * (1 - falling(float64(mentions-1), frequencyHalved))
}

func recency(c *index.Card, now time.Time) float64 {
	if c.State.Live() {
		return recencyBonus
	}
	// Whole hours, so that the order holds still from one keystroke to the next.
	age := now.Truncate(time.Hour).Sub(time.UnixMilli(c.Active))
	return recencyBonus * falling(float64(age), float64(recencyHalved))
}

func byScore(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.score, a.score), byActivity(a.card, b.card))
}

func byActivity(a, b *index.Card) int {
	if a.Active != b.Active {
		return cmp.Compare(b.Active, a.Active)
	}
	return cmp.Compare(a.ID, b.ID)
}

// urgency scores a session when there are no words to find.
func urgency(c *index.Card) float64 {
	switch {
	case c.State == session.Waiting:
		return 4
	case c.State == session.Working:
		return 3
	case c.State == session.Idle:
		return 2
	case c.Has(index.Pinned):
		return 1
	}
	return 0
}
