package search

import (
	"strings"

	"ccjump/internal/index"
	"ccjump/internal/text"
)

// onCard looks for the term in a card's short fields.
func (t *term) onCard(c *index.Card, home string) evidence {
	if t.namesID(c.ID) {
		return evidence{place: byNumber, field: idField, whole: true}
	}
	var asPR place
	if c.PR != "" {
		asPR = t.namesPR(c.PR)
		if asPR == byNumber {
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
		col.found[i] = col.onCard(card, r.Home)
		if col.found[i].place != nowhere {
			col.hits++
		}
	}
}
