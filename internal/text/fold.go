package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Compose returns s in NFC, the form in which text is stored and compared.
func Compose(s string) string { return norm.NFC.String(s) }

// Plain removes from composed text the differences that search ignores: accents, width, curly
// quotes and non-ASCII case. ASCII case stays, since it marks the parts of camelCase.
// It maps one character to one, so a position in the result has its twin in s.
func Plain(s string) string {
	var out []byte
	copied := 0
	for i := 0; i < len(s); {
		if s[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if plain := plainRune(r, s[i:i+size]); plain != r {
			if out == nil {
				out = make([]byte, 0, len(s))
			}
			out = utf8.AppendRune(append(out, s[copied:i]...), plain)
			copied = i + size
		}
		i += size
	}
	if out == nil {
		return s
	}
	return string(append(out, s[copied:]...))
}

// Fold gives the form in which a query is compared with Plain text.
func Fold(s string) string { return strings.ToLower(Plain(Compose(s))) }

func plainRune(r rune, encoded string) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '‘' || r == '’':
		return '\''
	case r == '“' || r == '”':
		return '"'
	case r < 0x530 || r >= 0x1e00 && r < 0x2000: // Latin, Greek and Cyrillic; elsewhere a mark makes another letter
		if parts := norm.NFD.PropertiesString(encoded).Decomposition(); parts != nil {
			r, _ = utf8.DecodeRune(parts)
		}
	}
	if r < utf8.RuneSelf {
		return r
	}
	switch r = unicode.ToLower(r); r { // these have no decomposition
	case 'ø':
		return 'o'
	case 'ł':
		return 'l'
	case 'đ':
		return 'd'
	case 'ı':
		return 'i'
	case 'ς':
		return 'σ'
	}
	return r
}
