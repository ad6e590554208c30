package search

import (
	"strings"
	"unicode/utf8"

	"ccjump/internal/text"
)

// A snippet's length, and how much of it comes before the first match, in characters.
const snippetLength, snippetLead = 120, 24

// excerpt cuts a snippet from the message that holds the first span, or failing that the rarest.
func excerpt(lines, plain string, spans []span) string {
	at := spans[0].start
	for _, s := range spans[1:] {
		if s.start < at && spans[0].end-s.start < snippetLength-snippetLead && !strings.Contains(plain[s.start:at], "\n") {
			at = s.start
		}
	}
	if len(plain) != len(lines) { // Plain keeps the number of characters, not of bytes
		characters := utf8.RuneCountInString(plain[:at])
		for at = 0; characters > 0; characters-- {
			_, size := utf8.DecodeRuneInString(lines[at:])
			at += size
		}
	}
	start := at
	for lead := 0; lead < snippetLead && start > 0 && lines[start-1] != '\n'; lead++ {
		_, size := utf8.DecodeLastRuneInString(lines[:start])
		start -= size
	}
	opening := ""
	if start > 0 && lines[start-1] != '\n' {
		opening = "…"
		start += strings.IndexByte(lines[start:at], ' ') + 1 // at a word, if there is one
	}
	message, _, _ := strings.Cut(lines[start:], "\n")
	return opening + text.Line(message, snippetLength)
}
