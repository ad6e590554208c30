package search

import (
	"slices"

	"ccjump/internal/index"
	"ccjump/internal/text"
)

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
			r.checked++
			if r.checked > checkedChunks {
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
				best, terms = chunk, count
				if count == len(lists)-i {
					break
				}
			}
		}
	}
	return best, terms
}
