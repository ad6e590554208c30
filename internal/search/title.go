package search

import (
	"strings"
	"unicode/utf8"

	"ccjump/internal/text"
)

// A row shows about alikeLength characters of a title for certain, and keptStart of them are
// enough to recall what the rest was.
const alikeLength, keptStart = 35, 18

// DistinctTitles returns titles that can be told apart in a narrow row.
// Those that start alike lose their middle, and equal ones gain their ref.
func DistinctTitles(titles, refs []string) []string {
	alike := map[string][]int{}
	for i := range titles {
		start := firstCharacters(titles[i], alikeLength)
		alike[start] = append(alike[start], i)
	}
	shown := make([]string, len(titles))
	for start, group := range alike {
		for _, i := range group {
			shown[i] = distinct(titles, i, group, start, refs[i])
		}
	}
	return shown
}

func distinct(titles []string, i int, group []int, start, ref string) string {
	title := titles[i]
	shared, twin := 0, false
	for _, other := range group {
		if otherTitle := titles[other]; otherTitle != title {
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
		title = text.Line(title, alikeLength+keptStart) + " · " + ref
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
