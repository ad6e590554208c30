package index

import (
	"strings"
	"sync"
	"unicode/utf8"

	"ccjump/internal/text"
)

// maxTerm is how many bytes of a word are indexed. Longer ones are hashes and the like.
const maxTerm = 40

var termSets = sync.Pool{New: func() any { return map[string]struct{}{} }}

// termsOf lists, once each, the terms by which lines are found: every word, the rest of it from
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
		word = withSign(plain, at, word)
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

// withSign keeps the sign that makes one letter a name, as in C++ and F#.
func withSign(s string, at int, word string) string {
	if len(word) == 1 && at+1 < len(s) && (s[at+1] == '+' || s[at+1] == '#') {
		return s[at : at+2]
	}
	return word
}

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
		switch word = withSign(folded, at, word); {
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
