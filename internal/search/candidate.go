package search

import (
	"container/heap"
	"slices"

	"ccjump/internal/index"
)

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
		c.confirmed = true
		if r.score(c) {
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
