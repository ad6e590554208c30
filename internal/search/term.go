package search

import (
	"strings"
	"unicode/utf8"

	"ccjump/internal/index"
	"ccjump/internal/text"
)

// term is a word or phrase to find. All its text is folded.
type term struct {
	typed   string
	forms   []string // any of which matches: what was typed, or its corrections
	parts   []string // the words of a path or snake_case name, which may also match apart
	negated bool
	exact   bool // the index only narrows the search, and the text decides
	closed  bool // a phrase whose last word is whole
	simple  bool // one word in a script with spaces

	corrected bool
}

// longestIndexed is below the length at which the index cuts words.
const longestIndexed = 36

func newTerm(value string, from token) term {
	t := term{typed: value, forms: []string{value}, negated: from.negated, closed: from.closed}
	var words []string
	longest, unspaced := 0, false
	for _, word := range text.Words(value) {
		words, longest, unspaced = append(words, word), max(longest, len(word)), unspaced || text.Unspaced(word)
	}
	switch {
	case from.quoted, unspaced, longest > longestIndexed, value[0] == '#':
		t.exact = true
	case len(words) == 1 && words[0] == value:
		t.simple = true
	case longest < 3: // the signs are what matters in c++ or a:b
		t.exact = true
	case len(words) == 1: // stray signs, as in NEAR( or --help
		t.typed, t.forms, t.simple = words[0], words, true
	default:
		t.parts = words
	}
	return t
}

// letter reports whether the term is the first letter of a word, too little to look up.
func (t *term) letter() bool { return t.simple && len(t.typed) == 1 }

// span is where a term was found in Plain text.
type span struct{ start, end int }

// find returns the first place at which the term matches.
func (t *term) find(plain string) (span, bool) {
	for _, form := range t.forms {
		for at := range text.Occurrences(plain, form) {
			if end := at + len(form); !t.closed || text.Boundary(plain, end) {
				return span{at, end}, true
			}
		}
	}
	var longest span
	for _, part := range t.parts {
		at := text.Find(plain, part)
		if at < 0 {
			return span{}, false
		}
		if len(part) > longest.end-longest.start {
			longest = span{at, at + len(part)}
		}
	}
	return longest, longest.end > 0
}

// namesID reports whether the term is the start of a session's id, and too odd to be a word.
func (t *term) namesID(id string) bool {
	return len(t.typed) >= 4 && text.HasPrefix(id, t.typed) && (len(t.typed) >= 6 || strings.ContainsAny(t.typed, "0123456789"))
}

// namesPR reports whether the term is a pull request's number, as in #151, or its address.
func (t *term) namesPR(url string) bool {
	if url == "" {
		return false
	}
	if number, ok := strings.CutPrefix(t.typed, "#"); ok {
		return number != "" && strings.HasSuffix(url, "/"+number)
	}
	if len(t.parts) == 0 {
		return false
	}
	_, address, _ := strings.Cut(strings.ToLower(url), "://")
	_, rest, found := strings.Cut(t.typed, address)
	return found && address != "" && (rest == "" || strings.ContainsAny(rest[:1], "/#?"))
}

// chunks lists, in order, the chunks in which the term may be.
func (t *term) chunks(x *index.Index) ([]index.Chunk, error) {
	if t.closed {
		return x.ChunksWithWords(t.typed)
	}
	return x.Chunks(t.forms...)
}

func (t *term) length() int { return utf8.RuneCountInString(t.typed) }
