package search

import (
	"slices"
	"strings"

	"ccjump/internal/index"
	"ccjump/internal/text"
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

// onCard looks for the term in a card's short fields.
func (t *term) onCard(c *index.Card, home string) evidence {
	if t.namesID(c.ID) {
		return evidence{place: byNumber, field: idField, whole: true}
	}
	var asPR place
	if c.PR != "" {
		if asPR = t.namesPR(c.PR); asPR == byNumber {
			return evidence{place: byNumber, field: prField, whole: true}
		}
	}
	if e := t.inField(c.Title, titleField, inTitle); e.place != nowhere {
		return e
	}
	if asPR != nowhere {
		return evidence{place: asPR, field: prField, whole: true}
	}
	dir := c.Cwd
	if rest, ok := strings.CutPrefix(dir, home); ok && t.simple && (rest == "" || rest[0] == '/') {
		dir = rest // everyone's home would match every session
	}
	inPath := t.inField(dir, pathField, inReply)
	if inPath.place != nowhere || t.simple && dir == "" {
		if e := t.inField(ProjectName(c), projectField, inLabel); e.place != nowhere {
			return e
		}
	}
	if e := t.inField(c.Branch, branchField, inLabel); e.place != nowhere {
		return e
	}
	if e := t.inField(c.Tag, tagField, inLabel); e.place != nowhere {
		return e
	}
	return inPath
}

func (t *term) inField(value string, field shortField, at place) evidence {
	if value == "" {
		return evidence{}
	}
	plain := text.Plain(value)
	found, ok := t.find(plain)
	if !ok {
		return evidence{}
	}
	return evidence{place: at, field: field, whole: text.Boundary(plain, found.end), start: int32(found.start), end: int32(found.end)}
}

func (r *run) searchCards(col *column) {
	col.found = make([]evidence, len(r.cards))
	for i, card := range r.cards {
		if col.found[i] = col.onCard(card, r.Home); col.found[i].place != nowhere {
			col.hits++
		}
	}
}

// searchText adds what the index knows, for the sessions whose cards gave nothing better.
func (r *run) searchText(col *column) (err error) {
	if r.index == nil {
		return nil
	}
	if col.chunks, err = col.term.chunks(r.index); err != nil {
		return err
	}
	for start, end := 0, 0; start < len(col.chunks); start = end {
		key := col.chunks[start].Key()
		for end < len(col.chunks) && col.chunks[end].Key() == key {
			end++
		}
		row := r.rowOf(key)
		if row != noCard {
			col.hits++
		}
		if row >= 0 && col.found[row].place < inLabel {
			col.found[row] = evidence{place: placeOf(col.chunks[start]), start: int32(start), end: int32(end)}
		}
	}
	return nil
}

func placeOf(chunk index.Chunk) place {
	if chunk.Kind() == index.Prompts {
		return inPrompt
	}
	return inReply
}

// chunksIn lists the chunks of one session in which the term may be, if that is where it was found.
func (col *column) chunksIn(row int) []index.Chunk {
	if e := col.found[row]; e.place != nowhere && e.field == noField {
		return col.chunks[e.start:e.end]
	}
	return nil
}

// confirm reads a session's chunks until one really holds the term, and drops the others.
func (r *run) confirm(col *column, row int) error {
	chunks := col.chunksIn(row)
	if !col.needsText() || len(chunks) == 0 {
		return nil
	}
	for i, chunk := range chunks {
		if !col.exact {
			if r.checked++; r.checked > checkedChunks {
				break
			}
		}
		lines, err := r.text(chunk)
		if err != nil {
			return err
		}
		if _, ok := col.findTogether(text.Plain(lines)); ok {
			start := col.found[row].start + int32(i)
			col.found[row] = evidence{place: placeOf(chunk), start: start, end: start + 1}
			return nil
		}
	}
	if e := col.onCard(r.cards[row], r.Home); col.exact || e.place != nowhere {
		col.found[row] = e
	} else {
		col.found[row].place = apart
	}
	return nil
}

func (r *run) text(chunk index.Chunk) (string, error) {
	if lines, ok := r.texts[chunk]; ok {
		return lines, nil
	}
	lines, err := r.index.Text(chunk)
	if len(r.texts) < checkedChunks {
		r.texts[chunk] = lines
	}
	return lines, err
}

// bestChunk is the session's chunk with the most terms, a prompt if there is a choice.
func (r *run) bestChunk(row int) (best index.Chunk, terms int) {
	var lists [][]index.Chunk
	for _, col := range r.wanted {
		if chunks := col.chunksIn(row); len(chunks) > 0 {
			lists = append(lists, chunks)
		}
	}
	slices.SortStableFunc(lists, func(a, b []index.Chunk) int { return len(a) - len(b) })
	// A chunk that the rarest i lists lack cannot hold more than the rest.
	for i := 0; len(lists)-i > terms; i++ {
		for _, chunk := range lists[i] {
			count := 1
			for _, other := range lists[i+1:] {
				if _, ok := slices.BinarySearch(other, chunk); ok {
					count++
				}
			}
			if count > terms {
				if best, terms = chunk, count; count == len(lists)-i {
					break
				}
			}
		}
	}
	return best, terms
}
