package search

import (
	"cmp"
	"strings"

	"ccjump/internal/index"
	"ccjump/internal/text"
)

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
		places, bonus = r.mentions(plain, inText, c.row)
		if len(places) > 0 {
			spans := closest(places)
			hit.Snippet = excerpt(lines, plain, spans)
			bonus += r.textBonus(plain, spans)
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
