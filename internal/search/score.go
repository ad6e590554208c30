package search

import "ccjump/internal/index"

// score sets what can be known of a candidate's score without its text, and reports whether it matches.
func (r *run) score(c *candidate) bool {
	for _, col := range r.unwanted {
		if e := col.found[c.row]; e.place != nowhere && (c.confirmed || !col.exact || e.field != noField) {
			return false
		}
	}
	if len(r.wanted) == 0 {
		c.score = urgency(c.card)
		return true
	}
	var sum float64
	var counted, inText int
	var title []span
	askedByNumber := false
	for _, col := range r.wanted {
		e := col.found[c.row]
		switch {
		case !col.optional && e.place == nowhere:
			return false
		case !col.optional:
			counted++
			sum += worth(e, c.card)
			askedByNumber = askedByNumber || e.place == byNumber
		case e.field != titleField:
			continue
		}
		switch {
		case e.field == noField:
			inText++
		case e.field == titleField && len(r.wanted) > 1:
			title = append(title, span{int(e.start), int(e.end)})
		}
	}
	c.score = sum/float64(counted) + recency(c.card, r.Now)
	if pairs := float64(len(r.wanted) - 1); pairs > 0 {
		together := len(title)
		if len(title) > 1 {
			c.score += closenessBonus * closeness(title) * float64(len(title)-1) / pairs
		}
		if inText > max(1, together) {
			_, inChunk := r.bestChunk(c.row)
			together = max(together, inChunk)
		}
		c.score += togetherBonus * float64(max(0, together-1)) / pairs
	}
	if c.card.Has(index.OneShot) && !askedByNumber {
		c.score -= oneShotPenalty
	}
	return true
}

func worth(e evidence, card *index.Card) float64 {
	worth := placeStep * float64(e.place)
	if e.whole {
		worth += wholeBonus
	}
	switch size := int(e.end - e.start); e.field {
	case noField:
		worth += frequency(size)
	case titleField:
		if e.place == inTitle {
			worth += frequencyBonus * min(1, float64(size)/float64(len(card.Title)))
		}
	}
	return worth
}

// closeness is 1 for spans with only a space between them, and falls as they part.
func closeness(spans []span) float64 {
	first, last, covered := spans[0].start, 0, 0
	for _, s := range spans {
		first, last, covered = min(first, s.start), max(last, s.end), covered+s.end-s.start+1
	}
	return falling(float64(last-first+1-covered), closenessHalved)
}
