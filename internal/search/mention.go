package search

import (
	"slices"

	"ccjump/internal/text"
)

func (r *run) textBonus(plain string, spans []span) (bonus float64) {
	for _, s := range spans {
		if text.Boundary(plain, s.end) {
			bonus += wholeBonus / float64(len(r.wanted))
		}
	}
	if len(spans) > 1 {
		bonus += closenessBonus * closeness(spans) * float64(len(spans)-1) / float64(len(r.wanted)-1)
	}
	return bonus
}

// mentions returns the places of each term that is in a chunk, and what its repeats add to the score.
func (r *run) mentions(plain string, columns []*column, row int) (places [][]span, bonus float64) {
	enough := 32
	if len(columns) == 1 { // there is no distance to measure
		enough = 4
	}
	for _, col := range columns {
		if found := col.findAll(plain, enough); len(found) > 0 {
			chunks := len(col.chunksIn(row))
			places = append(places, found)
			bonus += frequency(chunks+len(found)-1) - frequency(chunks)
		}
	}
	return places, bonus / float64(len(r.wanted))
}

// closest picks one place of each term, so that they are nearest to each other.
func closest(places [][]span) []span {
	slices.SortStableFunc(places, func(a, b []span) int { return len(a) - len(b) })
	var best []span
	bestCloseness := -1.0
	for _, anchor := range places[0] {
		group := []span{anchor}
		for _, others := range places[1:] {
			distance := func(s span) int { return max(s.start-anchor.start, anchor.start-s.start) }
			group = append(group, slices.MinFunc(others, func(a, b span) int { return distance(a) - distance(b) }))
		}
		if near := closeness(group); near > bestCloseness {
			best, bestCloseness = group, near
		}
	}
	return best
}
