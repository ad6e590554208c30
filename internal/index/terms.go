package index

import (
	"cmp"
	"strings"
	"sync"
	"unicode/utf8"

	"ccjump/internal/text"
)

// maxTerm is how many bytes of a word are indexed. Longer ones are hashes and the like.
const maxTerm = 40

var termSets = sync.Pool{New: func() any { return map[string]struct{}{} }}

// termsOf lists, once each, the terms by which lines are found: every word, with its sign and from
// each camelCase hump on, and in unspaced scripts every character with its successor.
func termsOf(lines string) string {
	seen := termSets.Get().(map[string]struct{})
	defer termSets.Put(seen)
	defer clear(seen)
	var terms strings.Builder
	terms.Grow(len(lines) / 2)
	add := func(term string) {
		if _, ok := seen[term]; !ok && len(term) > 1 {
			seen[term] = struct{}{}
			terms.WriteString(term)
			terms.WriteByte(' ')
		}
	}
	plain := text.Plain(lines)
	for at, word := range text.Words(plain) {
		add(withSign(plain, at, word))
		if word[0] >= utf8.RuneSelf && text.Unspaced(word) {
			for i := range word {
				add(pairAt(word, i))
			}
			continue
		}
		add(capped(word))
		for i := 1; i < len(word) && len(word) <= 2*maxTerm; i++ {
			if text.Hump(word, i) {
				add(capped(word[i:]))
			}
		}
	}
	return terms.String()
}

// withSign is the term for a word that says little without the sign beside it, as in #15, C++,
// F#, i/o and 3.9; or else "".
func withSign(s string, at int, word string) string {
	switch after := s[at+len(word):]; {
	case at > 0 && s[at-1] == '#' && '0' <= word[0] && word[0] <= '9':
		return capped(s[at-1 : at+len(word)])
	case len(word) > 1 || after == "":
		return ""
	case after[0] == '+' || after[0] == '#':
		return s[at : at+2]
	case len(after) > 1 && ' ' < after[0] && after[0] < utf8.RuneSelf && isAlphanumeric(after[1]):
		return word + "." + after[1:2] // any sign stands as a dot, and the text decides
	}
	return ""
}

func isAlphanumeric(b byte) bool { return b-'0' < 10 || (b|0x20)-'a' < 26 }

func pairAt(word string, i int) string {
	_, first := utf8.DecodeRuneInString(word[i:])
	_, second := utf8.DecodeRuneInString(word[i+first:])
	return word[i : i+first+second]
}

func capped(word string) string {
	if len(word) <= maxTerm {
		return word
	}
	return strings.ToValidUTF8(word[:maxTerm], "")
}

// expression asks for the chunks in which a word starts with each word of folded, or with whole
// is that word. No term holds a quote, so quoting them is enough.
func expression(folded string, whole bool) string {
	var terms []string
	star := "*"
	if whole {
		star = ""
	}
	for at, word := range text.Words(folded) {
		switch word = cmp.Or(withSign(folded, at, word), word); {
		case text.Unspaced(word) && utf8.RuneCountInString(word) == 1:
			terms = append(terms, `"`+word+`"*`)
		case text.Unspaced(word):
			for i := range word {
				if pair := pairAt(word, i); utf8.RuneCountInString(pair) == 2 {
					terms = append(terms, `"`+pair+`"`)
				}
			}
		case len(word) > 1:
			terms = append(terms, `"`+capped(word)+`"`+star)
		}
	}
	return strings.Join(terms, " ")
}
