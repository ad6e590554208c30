package search

import (
	"strings"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"

	"ccjump/internal/text"
)

const (
	shortestAbbreviation = 3
	// stretch is how many bytes of a title each letter of its abbreviation may stand for.
	stretch = 8
)

// searchAbbreviation finds a word as an abbreviation of a title or a project's name, which counts for at most the place limit.
func (r *run) searchAbbreviation(col *column, word *term, limit place) {
	if word.length() < shortestAbbreviation || isNumber(word.typed) {
		return
	}
	for row, card := range r.cards {
		found := &col.found[row]
		if found.place >= limit {
			continue
		}
		if s, ok := abbreviates(word.typed, card.Title); ok {
			*found = evidence{place: limit, field: titleField, abbreviated: true, start: int32(s.start), end: int32(s.end)}
		} else if _, ok := abbreviates(word.typed, ProjectName(card)); ok && found.place < inLabel {
			*found = evidence{place: min(limit, inLabel), field: projectField, abbreviated: true}
		}
	}
}

// abbreviates reports whether short is a few neighbouring words of field with letters left out.
// The library accepts any scattering of the letters, so its match is then held to that.
func abbreviates(short, field string) (span, bool) {
	plain := text.Plain(field)
	_, initial := utf8.DecodeRuneInString(short)
	for at := range text.Occurrences(plain, short[:initial]) {
		// A long title holds any few letters somewhere, so the fewer they are, the sooner they must start.
		if at > shownLength || at > longestWord && len(short) < shortestCorrection {
			break
		}
		window := plain[at:min(len(plain), at+stretch*len(short))]
		if !isSubsequence(short, strings.ToLower(window)) {
			continue
		}
		for _, match := range fuzzy.FindNoSort(short, []string{window}) {
			if letters := match.MatchedIndexes; keepsInitials(window, letters) {
				return span{at + letters[0], at + letters[len(letters)-1] + 1}, true
			}
		}
	}
	return span{}, false
}

func isSubsequence(short, s string) bool {
	for _, letter := range short {
		at := strings.IndexRune(s, letter)
		if at < 0 {
			return false
		}
		s = s[at+1:]
	}
	return true
}

// keepsInitials reports whether every word that gave a letter gave its first, and at most one
// word between them gave none.
func keepsInitials(window string, letters []int) bool {
	skipped := 0
	for at, word := range text.Words(window) {
		switch {
		case len(letters) == 0:
		case letters[0] >= at+len(word):
			skipped++
		case letters[0] != at && !text.Boundary(window, letters[0]):
			return false
		}
		for len(letters) > 0 && letters[0] < at+len(word) {
			letters = letters[1:]
		}
	}
	return skipped <= 1
}
