package search

import (
	"ccjump/internal/index"
)

// evidence is where one term was found in one session.
type evidence struct {
	place       place
	field       shortField // when it was found on the card
	whole       bool
	abbreviated bool
	start, end  int32 // the place in that field; otherwise the range of the term's chunks
}

// shortField is a field of a card.
type shortField int8

const (
	noField shortField = iota
	idField
	prField
	titleField
	projectField
	branchField
	tagField
	pathField
)

// column is one term's evidence for each of the cards that passed the filters.
type column struct {
	term
	found  []evidence
	chunks []index.Chunk
	hits   int // sessions; those found by their text count whether or not they passed the filters
	// optional is for a slight term beside a real one. It is a word being typed, and must not empty the list.
	optional bool
}
