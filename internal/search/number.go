package search

import (
	"strings"

	"ccjump/internal/text"
)

const digits = "0123456789"

func isNumber(s string) bool { return s != "" && strings.Trim(s, digits) == "" }

// namesID reports whether the term is the start of a session's id, and too odd to be a word.
func (t *term) namesID(id string) bool {
	return len(t.typed) >= 4 && text.HasPrefix(id, t.typed) && (len(t.typed) >= 6 || strings.ContainsAny(t.typed, digits))
}

// namesPR says how surely the term means the pull request at url. Its address, #151 and api#151
// can mean nothing else; 151, #15 and the word "pr" may.
func (t *term) namesPR(url string) place {
	_, address, _ := strings.Cut(url, "://")
	number := address[strings.LastIndexByte(address, '/')+1:]
	if number == "" {
		return nowhere
	}
	if t.typed == "pr" || t.typed == number {
		return inLabel
	}
	if t.simple {
		return nowhere
	}
	address = strings.ToLower(address)
	if _, rest, found := strings.Cut(t.typed, address); found && (rest == "" || strings.ContainsAny(rest[:1], "/#?")) {
		return byNumber
	}
	repository, start, _ := strings.Cut(t.typed, "#")
	switch {
	case strings.HasSuffix(t.typed, "/"+number) && strings.HasSuffix(address, "/"+t.typed):
		return byNumber
	case start == "" || !strings.HasPrefix(number, start):
		return nowhere
	case repository != "" && repository != "pr" && !strings.Contains(address, "/"+repository+"/"):
		return nowhere
	case start == number:
		return byNumber
	}
	return inLabel
}
