package render

import (
	"io"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Markdown writes the page as a document to keep or share.
func Markdown(w io.Writer, p Page) error {
	out := newOutput(w)
	out.print("# ", escapeMarkdown(p.title()), "\n\n")
	for _, fact := range Facts(p.Session, p.Home, p.Now) {
		out.print("- **", fact.Label, ":** ", escapeMarkdown(fact.Value), "\n")
	}
	if len(p.Files) > 0 {
		out.print("\n## Changed files\n\n")
	}
	for _, file := range p.Files {
		out.print("- ", codeSpan(p.shortPath(file.Path)), " (", escapeMarkdown(describeChange(file)), ")\n")
	}
	if p.Omitted > 0 {
		out.print("\n*", p.omitted(), "*\n")
	}
	markdown, listing := newParser(), false
	for speaker, m := range p.turns(out) {
		if speaker != "" {
			out.print("\n## ", text.Join(" · ", escapeMarkdown(speaker), p.clock(m.Timestamp)), "\n")
		}
		switch {
		case m.Text == "":
		case len(m.Text) > maxMarkdownBytes:
			out.print("\n*A long message, as it was written:*\n\n") // this also ends any list, which would claim the indent
			out.printIndented("    ", m.Text)
		case m.Kind == session.Notice:
			out.print("\n> ", strings.ReplaceAll(contain(markdown, m.Text), "\n", "\n> "), "\n")
		default:
			out.print("\n", contain(markdown, m.Text), "\n")
		}
		listing = listing && speaker == "" && m.Text == ""
		for _, call := range m.Calls {
			out.print(onlyIf(!listing, "\n"), "- ", text.Join(" ", "**"+escapeMarkdown(toolName(call))+"**", codeSpan(p.subject(call))), "\n")
			listing = true
		}
	}
	return out.Flush()
}

// contain keeps a message's Markdown but makes it harmless to a viewer and to the rest of the
// document: HTML stays text, an image becomes a link, and a code fence left open is closed.
func contain(markdown parser.Parser, message string) string {
	message = clean(message)
	// Parsing is nearly all the cost of an export, and most messages have none of these.
	if !slices.ContainsFunc([]string{"<", "![", "```", "~~~"}, func(sign string) bool { return strings.Contains(message, sign) }) {
		return message
	}
	source := []byte(message + "\n\nend") // only a fence that is left open takes in this paragraph
	document := markdown.Parse(source)

	var escapes []int
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Image:
			escapes = append(escapes, node.Pos())
		case *ast.Text:
			for span := node.Value.Index(); span.Start < span.Stop; span.Start++ {
				if opensTag(message, span.Start) {
					escapes = append(escapes, span.Start)
				}
			}
		}
		return ast.WalkContinue, nil
	})
	slices.Sort(escapes)
	var contained strings.Builder
	copied := 0
	for _, at := range slices.Compact(escapes) {
		contained.WriteString(message[copied:at] + `\`)
		copied = at
	}
	contained.WriteString(message[copied:])

	if open, swallowedEnd := document.LastChild().(*ast.CodeBlock); swallowedEnd {
		fence := strings.TrimLeft(message[open.Pos():], " ")
		contained.WriteString("\n" + strings.TrimSuffix(fence, strings.TrimLeft(fence, fence[:1])))
	}
	return contained.String()
}

// opensTag reports whether s has at i a < that no backslash escapes and no space follows.
func opensTag(s string, i int) bool {
	if i+1 >= len(s) || s[i] != '<' || s[i+1] == ' ' {
		return false
	}
	backslashes := i - len(strings.TrimRight(s[:i], `\`))
	return backslashes%2 == 0
}

// escapeMarkdown makes one line literal. A lone tilde, as in ~/src, is left readable.
func escapeMarkdown(line string) string {
	var escaped strings.Builder
	tildes := strings.Count(line, "~")
	for _, r := range line {
		if strings.ContainsRune("\\`*_[]<&#", r) || r == '~' && tildes > 1 {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func codeSpan(line string) string {
	if line == "" {
		return ""
	}
	ticks := "`"
	for strings.Contains(line, ticks) {
		ticks += "`"
	}
	padding := onlyIf(len(ticks) > 1, " ")
	return ticks + padding + line + padding + ticks
}
