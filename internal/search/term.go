package search

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"ccjump/internal/index"
	"ccjump/internal/text"
)

// term is a word or phrase to find. All its text is folded.
type term struct {
	typed   string
	forms   []string // any of which matches: what was typed, its other spellings, or its corrections
	parts   []string // the words of a path or snake_case name, which may also match apart
	snake   string   // a word typed in camelCase, in snake_case
	negated bool
	exact   bool // the index only narrows the search, and the text decides
	closed  bool // its last word is whole
	simple  bool // one word in a script with spaces
	signs   bool // it has no letter or digit

	corrected bool
}

// longestIndexed is below the length at which the index cuts words.
const longestIndexed = 36

func newTerm(value string, from token) term {
	t := term{typed: value, forms: []string{value}, negated: from.negated, closed: from.closed}
	var words []string
	first, end, longest, unspaced := len(value), 0, 0, false
	for at, word := range text.Words(value) {
		words = append(words, word)
		longest = max(longest, len(word))
		unspaced = unspaced || text.Unspaced(word)
		first, end = min(first, at), at+len(word)
	}
	t.signs = len(words) == 0
	switch {
	case from.quoted, longest > longestIndexed, value[0] == '#':
		t.exact = true
	case unspaced:
		t.forms, t.exact = []string{value[first:end]}, true
	case len(words) == 1 && words[0] == value:
		t.simple, t.snake = true, snakeCase(from.value)
	case longest < 3: // the signs are what matters in c++ or a:b
		t.exact = true
	case len(words) == 1: // stray signs, as in NEAR( or --help
		t.typed, t.forms, t.simple = words[0], words, true
	default:
		t.forms, t.parts, t.exact = spellings(value[first:end]), words, t.negated
	}
	return t
}

// spellings lists a name as typed, and then with its words joined in the other usual ways.
func spellings(name string) []string {
	forms := []string{name}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' })
	for _, joint := range [...]string{"_", "-", " ", ""} {
		if form := strings.Join(words, joint); !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return forms
}

// snakeCase respells a camelCase word, and gives "" for any other.
func snakeCase(word string) string {
	var snake strings.Builder
	for i := range len(word) {
		if i > 0 && text.Hump(word, i) {
			snake.WriteByte('_')
		}
		snake.WriteByte(word[i])
	}
	if snake.Len() == len(word) {
		return ""
	}
	return text.Fold(snake.String())
}

// slight reports whether the term is one letter or only signs, too little to look up in the index.
func (t *term) slight() bool { return t.signs || t.simple && len(t.typed) == 1 }

// needsText reports whether the index alone cannot say that the term is in a chunk.
func (t *term) needsText() bool { return t.exact || len(t.parts) > 0 }

// span is where a term was found in Plain text.
type span struct{ start, end int }

// find returns the first place at which the term matches.
func (t *term) find(plain string) (span, bool) {
	if s, ok := t.findTogether(plain); ok || t.exact {
		return s, ok
	}
	return t.findApart(plain)
}

func (t *term) findTogether(plain string) (span, bool) {
	for s := range t.places(plain) {
		return s, true
	}
	return span{}, false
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

// places yields where any of the term's forms is.
func (t *term) places(plain string) iter.Seq[span] {
	return func(yield func(span) bool) {
		starts := t.forms
		if len(t.parts) > 0 { // its spellings start alike, so one pass finds them all
			starts = t.parts[:1]
		}
		for _, start := range starts {
			for at := range text.Occurrences(plain, start) {
				for _, form := range t.forms {
					end := at + len(form)
					if text.HasPrefix(plain[at:], form) && (!t.closed || text.Boundary(plain, end)) {
						if !yield(span{at, end}) {
							return
						}
						break
					}
				}
			}
		}
	}
}

// findApart returns the place of the longest part, if all of them are there.
func (t *term) findApart(plain string) (span, bool) {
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

// chunks lists, in order, the chunks in which the term may be.
func (t *term) chunks(x *index.Index) ([]index.Chunk, error) {
	switch {
	case len(t.parts) > 0: // its spellings all have the same words
		return x.Chunks(strings.Join(t.parts, " "))
	case !t.closed:
		return x.Chunks(t.forms...)
	}
	var all []index.Chunk
	for _, form := range t.forms {
		chunks, err := x.ChunksWithWords(form)
		if err != nil {
			return nil, err
		}
		all = append(all, chunks...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

func (t *term) length() int { return utf8.RuneCountInString(t.typed) }
