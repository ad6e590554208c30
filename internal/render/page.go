// Package render writes a session and its conversation as text, Markdown, HTML or JSON.
// Every format streams, and copies no more than a small piece of any one message.
package render

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
	"time"
	"unicode/utf8"

	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Page is what there is to show of one session.
type Page struct {
	Session  session.Session
	Messages iter.Seq[session.Message] // only the prompts, when the transcript is gone
	Omitted  int                       // earlier messages left out
	Files    []session.ChangedFile
	Preview  bool   // cut long texts and lists, so that the page stays small
	Home     string // shown as ~
	Now      time.Time
}

const (
	previewTextBytes = 6000
	previewFiles     = 8
	subjectLength    = 160
	titleLength      = 200
	pieceBytes       = 32 << 10
	clockLayout      = "2006-01-02 15:04"
)

// messages ends early once out has failed, as it does when the reader of a pipe has seen enough.
func (p Page) messages(out output) iter.Seq[session.Message] {
	return func(yield func(session.Message) bool) {
		if p.Messages != nil {
			p.Messages(func(m session.Message) bool { return !out.failed() && yield(m) })
		}
	}
}

// turns yields the messages that have something for a reader, each with the speaker it introduces.
// That is "" for a notice, and for a reply that continues the one before.
func (p Page) turns(out output) iter.Seq2[string, session.Message] {
	return func(yield func(string, session.Message) bool) {
		replying := false
		for m := range p.messages(out) {
			m.Text = strings.TrimRight(strings.TrimLeft(m.Text, "\r\n"), " \t\r\n")
			if m.Kind == session.ToolResult || m.Text == "" && len(m.Calls) == 0 {
				continue
			}
			speaker := ""
			switch {
			case m.Kind == session.Prompt:
				speaker = "You"
			case m.Kind == session.Reply && !replying:
				speaker = agentName(p.Session)
			}
			replying = m.Kind == session.Reply
			if p.Preview {
				m.Text = abridge(m.Text, previewTextBytes)
			}
			if !yield(speaker, m) {
				return
			}
		}
	}
}

func agentName(s session.Session) string {
	name := cmp.Or(text.Flatten(s.Agent), "assistant")
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:size]) + name[size:]
}

func (p Page) title() string {
	return cmp.Or(text.Line(p.Session.Title, titleLength), text.Flatten(p.Session.ID), "Session")
}

func (p Page) clock(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.In(p.Now.Location()).Format(clockLayout)
}

func (p Page) omitted() string { return text.Count(p.Omitted, "earlier message") + " not shown" }

func (p Page) shortPath(s string) string { return Path(s, p.Session.Cwd, p.Home) }

// Path shortens a path for display: relative to dir if it is inside, and otherwise to home.
func Path(path, dir, home string) string {
	if rest, inside := strings.CutPrefix(path, dir+"/"); inside && dir != "" {
		return text.Flatten(rest)
	}
	return text.Tilde(path, home)
}

func (p Page) subject(call session.ToolCall) string {
	return text.Line(p.shortPath(head(call.Subject, pieceBytes)), subjectLength)
}

func toolName(call session.ToolCall) string {
	return cmp.Or(text.Line(call.Name, subjectLength), "Tool")
}

// describeChange gives a file's status, line counts and note in words.
func describeChange(f session.ChangedFile) string {
	counts := ""
	if f.Added+f.Removed > 0 {
		counts = fmt.Sprintf("+%d −%d", f.Added, f.Removed)
	}
	return text.Join(", ", f.Status, counts, text.Flatten(f.Note))
}
