package render

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
)

func TestMarkdown(t *testing.T) {
	equal(t, rendered(t, Markdown, samplePage()), strings.ReplaceAll(`# Title

- **State:** Idle
- **Project:** ~/api

## Changed files

- 'auth.go' (modified, +2 −1)
- '~/.zshrc' (touched, no backup)

*3 earlier messages not shown*

## You · 2026-12-25 16:00

Fix the *login*

please

## Claude

Looking.

- **Read** 'auth.go'
- **Bash** 'go test ./...'

**Fixed.**

> Compacted
> twice
`, "'", "`"))
}

func TestContain(t *testing.T) {
	for message, want := range map[string]string{
		"Vec<String> if a < b":          `Vec\<String> if a < b`,
		`\<b> and \\<b>`:                `\<b> and \\\<b>`,
		"`<b>` <https://example.com>":   "`<b>` <https://example.com>",
		"```html\n<b>\n```":             "```html\n<b>\n```",
		"  ~~~~go\ncut off":             "  ~~~~go\ncut off\n~~~~",
		"    indented <b>":              "    indented <b>",
		"![a](https://example.com/a)":   `\![a](https://example.com/a)`,
		"| a |\n|---|\n| <b> \\| <i> |": "| a |\n|---|\n| \\<b> \\| \\<i> |",
	} {
		equal(t, contain(newParser(), message), want)
	}
}

// viewed is what a viewer that trusts HTML makes of an export.
func viewed(t *testing.T, p Page) string {
	source := []byte(rendered(t, Markdown, p))
	document := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse(source)
	var out strings.Builder
	if err := html.New(html.WithUnsafe(), html.WithExtensions(extension.NewGFMHTMLRenderer())).Render(&out, source, document); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkdownStaysTextInAViewer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		words := randomMarkup(random)
		p := pageSaying(words)
		p.Messages = pageOf(prompt(words), reply(words), prompt("last")).Messages
		if got := viewed(t, p); strings.Contains(got, "<script") || strings.Contains(got, "<img") || !strings.HasSuffix(got, "<p>last</p>\n") {
			t.Fatalf("%q became\n%s", words, got)
		}
	}
}

func TestLongMessageIsExportedAsCode(t *testing.T) {
	long := strings.Repeat("<script>\n```\n", maxMarkdownBytes/8)
	got := viewed(t, pageOf(reply("- a list"), reply(long)))
	equal(t, strings.Count(got, "&lt;script&gt;\n```\n"), maxMarkdownBytes/8)
}
