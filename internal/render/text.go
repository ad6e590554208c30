package render

import (
	"fmt"
	"io"

	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Text writes the page for a terminal. Messages are indented, so that none can pass for a heading.
func Text(w io.Writer, p Page) error {
	out := newOutput(w)
	out.print(p.title(), "\n\n")
	for _, fact := range Facts(p.Session, p.Home, p.Now) {
		fmt.Fprintf(out, "%-13s %s\n", fact.Label, fact.Value)
	}
	if len(p.Files) > 0 {
		out.print("\nChanged files\n")
	}
	for _, file := range p.Files {
		out.print("  ", p.shortPath(file.Path), " (", describeChange(file), ")\n")
	}
	if p.Omitted > 0 {
		out.print("\n… ", p.omitted(), "\n")
	}
	for speaker, m := range p.turns(out) {
		if speaker != "" {
			out.print("\n── ", text.Join(" · ", speaker, p.clock(m.Timestamp)), "\n")
		}
		if m.Kind == session.Notice {
			out.print("\n")
			out.printIndented("│ ", m.Text)
		} else {
			out.printIndented("  ", m.Text)
		}
		for _, call := range m.Calls {
			out.print("  ▸ ", text.Join("  ", toolName(call), p.subject(call)), "\n")
		}
	}
	return out.Flush()
}
