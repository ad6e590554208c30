package search

import (
	"strings"
	"unicode/utf8"

	"ccjump/internal/session"
	"ccjump/internal/text"
)

// A row shows about alikeLength characters of a title for certain, and keptStart of them are
// enough to recall what the rest was.
const alikeLength, keptStart = 35, 18

// DistinctTitles returns titles by which the sessions can be told apart in a narrow row.
// Titles that start alike lose their middle, and equal ones gain the start of their id.
func DistinctTitles(sessions []session.Session) []string {
	alike := map[string][]int{}
	for i := range sessions {
		start := firstCharacters(sessions[i].Title, alikeLength)
		alike[start] = append(alike[start], i)
	}
	titles := make([]string, len(sessions))
	for start, group := range alike {
		for _, i := range group {
			titles[i] = distinct(sessions, i, group, start)
		}
	}
	return titles
}

func distinct(sessions []session.Session, i int, group []int, start string) string {
	title := sessions[i].Title
	shared, twin := 0, false
	for _, other := range group {
		if otherTitle := sessions[other].Title; otherTitle != title {
			shared = max(shared, commonLength(title, otherTitle))
		} else if other != i {
			twin = true
		}
	}
	if kept := firstCharacters(start, keptStart); shared > 0 {
		from := shared
		if space := strings.LastIndexByte(title[:shared], ' '); space > len(kept) && shared-space < keptStart {
			from = space + 1
		}
		title = strings.TrimSpace(kept) + "…" + title[from:]
	}
	if twin {
		title = text.Line(title, alikeLength+keptStart) + " · " + session.ShortID(sessions[i].ID)
	}
	return title
}

func firstCharacters(s string, count int) string {
	for at := range s {
		if count--; count < 0 {
			return s[:at]
		}
	}
	return s
}

func commonLength(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}
