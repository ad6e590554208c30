package search

import (
	"slices"

	"ccjump/internal/index"
	"ccjump/internal/session"
)

type filter struct {
	field   *field
	value   string
	negated bool
	test    cardTest
}

// testOf returns what a card must pass. Only the index knows which files a session changed.
func (r *run) testOf(filters []filter) (cardTest, error) {
	filters = slices.Clone(filters)
	for i, f := range filters {
		if f.field.name != fileField || r.index == nil {
			continue
		}
		changed := map[int64]string{}
		if err := r.index.ChangedFiles(pathPart(f.value), func(key int64, file string) { changed[key] = file }); err != nil {
			return nil, err
		}
		filters[i].test = func(c *index.Card) bool { return changed[c.Key] != "" }
		if !f.negated {
			r.changed = changed
		}
	}
	return func(c *index.Card) bool {
		for i := range filters {
			if filters[i].test(c) == filters[i].negated {
				return false
			}
		}
		return true
	}, nil
}

// listed returns the test of whether a session is in the list at all: a hidden or expired one
// is there only when asked for.
func (q *Query) listed(all bool) cardTest {
	hidden, expired := all, all
	for _, f := range q.filters {
		byID := f.field.name == "id"
		asks := func(quality string) bool {
			return !f.negated && (byID || f.field.name == "is" && slices.Equal(startingWith(isChoices, f.value), []string{quality}))
		}
		hidden, expired = hidden || asks("hidden"), expired || asks("expired")
	}
	return func(c *index.Card) bool {
		if c.Has(index.Hidden) {
			return hidden
		}
		return expired || c.State != session.Expired
	}
}

// The rows of keys that have none.
const noCard, filteredOut = -2, -1

// rowOf is the row of the card with a key. Rows are stored less noCard, so that an unset one means noCard.
func (r *run) rowOf(key int64) int {
	if key < 0 || key >= int64(len(r.rows)) {
		return noCard
	}
	return int(r.rows[key]) + noCard
}

func (r *run) filter(cards []index.Card, q *Query) error {
	passes, err := r.testOf(q.filters)
	if err != nil {
		return err
	}
	var lastKey int64
	for i := range cards {
		lastKey = max(lastKey, cards[i].Key)
	}
	r.cards, r.rows = make([]*index.Card, 0, len(cards)), make([]int32, lastKey+1)
	listed := q.listed(r.All)
	for i := range cards {
		card, row := &cards[i], filteredOut
		if listed(card) && passes(card) && (r.Within == nil || r.Within(card)) {
			row = len(r.cards)
			r.cards = append(r.cards, card)
		}
		r.rows[card.Key] = int32(row - noCard)
	}
	return nil
}
