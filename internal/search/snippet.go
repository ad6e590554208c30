package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"ccjump/internal/index"
	"ccjump/internal/text"
)

// A snippet's length, and how much of it comes before the first match, in characters.
const snippetLength, snippetLead = 120, 24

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
		hits[c], c.score = hit, c.score+bonus
	}
	slices.SortStableFunc(best[:min(refined, len(best))], byScore)
	page := make([]Hit, 0, end-first)
	for _, c := range best[first:end] {
		page = append(page, hits[c])
	}
	return page, nil
}

// explain says why a candidate matched, and what its text adds to its score.
func (r *run) explain(c *candidate) (hit Hit, bonus float64, err error) {
	hit.Card = c.card
	if file := r.changed[c.card.Key]; file != "" {
		hit.Snippet = text.Tilde(strings.TrimPrefix(index.Canonical(file), c.card.Cwd+"/"), r.Home)
	}
	var inText []*column
	for _, col := range r.wanted {
		e := col.found[c.row]
		if e.place != nowhere && e.field == noField {
			inText = append(inText, col)
		} else if reason := reasonOnCard(c.card, e, r.Home); reason != "" && !col.optional {
			hit.Snippet = reason
		}
	}
	var plain string
	if len(inText) > 0 {
		chunk, _ := r.bestChunk(c.row)
		lines, err := r.text(chunk)
		if err != nil {
			return hit, 0, err
		}
		plain = text.Plain(lines)
		var places [][]span
		if places, bonus = r.mentions(plain, inText, c.row); len(places) > 0 {
			spans := closest(places)
			hit.Snippet, bonus = excerpt(lines, plain, spans), bonus+r.textBonus(plain, spans)
		}
	}
	hit.Corrected, err = r.corrected(c, plain)
	return hit, bonus, err
}

// corrected lists the words that a session has in place of mistyped ones. The snippet is from shown.
func (r *run) corrected(c *candidate, shown string) (words []string, err error) {
	for _, col := range r.wanted {
		if !col.corrected || col.found[c.row].abbreviated {
			continue
		}
		var word string
		if chunks := col.chunksIn(c.row); len(chunks) == 0 {
			word = col.correctionIn(c.card.Title, ProjectName(c.card), c.card.Branch, c.card.Tag, c.card.Cwd)
		} else if word = col.correctionIn(shown); word == "" {
			lines, err := r.text(chunks[0])
			if err != nil {
				return nil, err
			}
			word = col.correctionIn(lines)
		}
		words = append(words, cmp.Or(word, col.forms[0]))
	}
	return words, nil
}

// reasonOnCard names a matching field that a row does not show.
func reasonOnCard(card *index.Card, e evidence, home string) string {
	switch e.field {
	case titleField:
		if int(e.start) > shownLength { // a first prompt makes a long title
			return excerpt(card.Title, text.Plain(card.Title), []span{{int(e.start), int(e.end)}})
		}
	case idField:
		return card.ID
	case prField:
		return card.PR
	case tagField:
		return "tag: " + card.Tag
	case pathField:
		return text.Tilde(card.Cwd, home)
	}
	return ""
}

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
			places, bonus = append(places, found), bonus+frequency(chunks+len(found)-1)-frequency(chunks)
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

// findAll returns up to limit places of the term, whole words first.
func (t *term) findAll(plain string, limit int) []span {
	var whole, starts []span
	for s := range t.places(plain) {
		if text.Boundary(plain, s.end) {
			whole = append(whole, s)
		} else {
			starts = append(starts, s)
		}
		if len(whole)+len(starts) == limit {
			break
		}
	}
	if len(whole)+len(starts) == 0 && !t.exact {
		if s, ok := t.findApart(plain); ok {
			return []span{s}
		}
	}
	return append(whole, starts...)
}

// excerpt cuts a snippet from the message that holds the first span, or failing that the rarest.
func excerpt(lines, plain string, spans []span) string {
	at := spans[0].start
	for _, s := range spans[1:] {
		if s.start < at && spans[0].end-s.start < snippetLength-snippetLead && !strings.Contains(plain[s.start:at], "\n") {
			at = s.start
		}
	}
	if len(plain) != len(lines) { // Plain keeps the number of characters, not of bytes
		characters := utf8.RuneCountInString(plain[:at])
		for at = 0; characters > 0; characters-- {
			_, size := utf8.DecodeRuneInString(lines[at:])
			at += size
		}
	}
	start := at
	for lead := 0; lead < snippetLead && start > 0 && lines[start-1] != '\n'; lead++ {
		_, size := utf8.DecodeLastRuneInString(lines[:start])
		start -= size
	}
	opening := ""
	if start > 0 && lines[start-1] != '\n' {
		opening, start = "…", start+strings.IndexByte(lines[start:at], ' ')+1
	}
	message, _, _ := strings.Cut(lines[start:], "\n")
	return opening + text.Line(message, snippetLength)
}
