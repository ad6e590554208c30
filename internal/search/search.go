package search

import (
	"container/heap"
	"math"
	"slices"
	"time"

	"ccjump/internal/index"
)

// Options are the circumstances of a search.
type Options struct {
	Now           time.Time
	Home          string
	All           bool                   // list hidden and expired sessions too
	Within        func(*index.Card) bool // nil for everywhere
	Offset, Limit int                    // a limit of 0 is none
}

// Hit is a session that matched.
type Hit struct {
	Card      *index.Card
	Snippet   string   // why, where the row itself does not show it
	Corrected []string // the words that were found in place of mistyped ones
}

// run is one search. A row is a position in cards.
type run struct {
	Options
	index            *index.Index
	cards            []*index.Card // those that passed the filters
	rows             []int32       // by key; see rowOf
	wanted, unwanted []*column
	changed          map[int64]string       // by key, a file that a file: filter found
	texts            map[index.Chunk]string // the first that were read, which are the likeliest to give snippets
	checked          int                    // chunks read for terms that may match apart
}

// Sessions returns the cards that match, best first. With a nil index it searches only the cards.
func Sessions(x *index.Index, cards []index.Card, q *Query, options Options) ([]Hit, error) {
	r := &run{Options: options, index: x, texts: map[index.Chunk]string{}}
	if err := r.filter(cards, q); err != nil {
		return nil, err
	}
	needed := math.MaxInt
	if r.Limit > 0 && r.Offset < math.MaxInt-r.Limit {
		needed = max(r.Offset+r.Limit, refined)
	}
	if err := r.gather(q, needed); err != nil {
		return nil, err
	}
	best, err := r.best(needed)
	if err != nil {
		return nil, err
	}
	return r.present(best)
}

// The rows of keys that have none.
const noCard, filteredOut = -2, -1

func (r *run) rowOf(key int64) int {
	if key < 0 || key >= int64(len(r.rows)) {
		return noCard
	}
	return int(r.rows[key]) + noCard
}

func (r *run) filter(cards []index.Card, q *Query) error {
	passes, err := r.tests(q.filters)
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
			row, r.cards = len(r.cards), append(r.cards, card)
		}
		r.rows[card.Key] = int32(row - noCard)
	}
	return nil
}

// gather finds each term everywhere.
func (r *run) gather(q *Query, needed int) error {
	hasWord := slices.ContainsFunc(q.terms, func(t term) bool { return !t.negated && !t.slight() })
	for _, t := range q.terms {
		col := &column{term: t, optional: hasWord && t.slight()}
		switch {
		case t.negated && t.slight(): // a word is being typed
			continue
		case t.negated:
			r.unwanted = append(r.unwanted, col)
		default:
			r.wanted = append(r.wanted, col)
		}
		if r.searchCards(col); len(q.terms) == 1 && !t.negated && r.filledByCards(col, needed) {
			break
		}
		if err := r.searchText(col); err != nil {
			return err
		}
		if t.simple && !t.negated && !t.slight() {
			if err := r.forgive(col); err != nil {
				return err
			}
		}
	}
	return nil
}

// filledByCards reports whether so many cards match that no conversation could rank among them.
func (r *run) filledByCards(col *column, needed int) bool {
	for row, e := range col.found {
		if e.place >= inLabel && !r.cards[row].Has(index.OneShot) {
			needed--
		}
	}
	return needed <= 0
}

// candidate is a session that may match.
type candidate struct {
	card      *index.Card
	row       int
	score     float64
	confirmed bool
}

// best returns the first matches in order. A term's score only falls when its text is
// read, so a candidate is confirmed only once it has come to the top.
func (r *run) best(needed int) ([]*candidate, error) {
	all := make([]candidate, 0, len(r.cards))
	queue := make(candidates, 0, len(r.cards))
	unsure := slices.DeleteFunc(slices.Concat(r.wanted, r.unwanted), func(col *column) bool { return !col.needsText() })
	for row, card := range r.cards {
		if c := (candidate{card: card, row: row, confirmed: len(unsure) == 0}); r.score(&c) {
			all = append(all, c)
			queue = append(queue, &all[len(all)-1])
		}
	}
	heap.Init(&queue)
	var best []*candidate
	for len(queue) > 0 && len(best) < needed {
		c := heap.Pop(&queue).(*candidate)
		if c.confirmed {
			best = append(best, c)
			continue
		}
		for _, col := range unsure {
			if err := r.confirm(col, c.row); err != nil {
				return nil, err
			}
		}
		if c.confirmed = true; r.score(c) {
			heap.Push(&queue, c)
		}
	}
	return best, nil
}

// candidates is a heap with the best on top.
type candidates []*candidate

func (h candidates) Len() int           { return len(h) }
func (h candidates) Less(i, j int) bool { return byScore(h[i], h[j]) < 0 }
func (h candidates) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *candidates) Push(c any)        { *h = append(*h, c.(*candidate)) }

func (h *candidates) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
