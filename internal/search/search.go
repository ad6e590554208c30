package search

import (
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
		r.searchCards(col)
		if len(q.terms) == 1 && !t.negated && r.filledByCards(col, needed) {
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

// present refines the order of the first candidates and explains those on the page asked for.
func (r *run) present(best []*candidate) ([]Hit, error) {
	first, end := min(r.Offset, len(best)), len(best)
	if r.Limit > 0 {
		end = first + min(r.Limit, end-first)
	}
	hits := make(map[*candidate]Hit, min(len(best), refined))
	for i, c := range best {
		if i >= refined && (i < first || i >= end) {
			continue
		}
		hit, bonus, err := r.explain(c)
		if err != nil {
			return nil, err
		}
		hits[c] = hit
		c.score += bonus
	}
	slices.SortStableFunc(best[:min(refined, len(best))], byScore)
	page := make([]Hit, 0, end-first)
	for _, c := range best[first:end] {
		page = append(page, hits[c])
	}
	return page, nil
}
