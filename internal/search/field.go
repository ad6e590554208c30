package search

import (
	"path"
	"slices"
	"strings"
	"time"

	"ccjump/internal/index"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

type cardTest func(*index.Card) bool

// field is something that a query can filter by.
type field struct {
	name    string
	of      func(*index.Card) string                   // its text, if it is one of a card's
	parse   func(value string, now time.Time) cardTest // otherwise; nil for a value that makes no sense
	takes   string                                     // what would make sense
	choices []string
}

const (
	fileField  = "file"
	dateValues = "3d, 2w, 12h, today, yesterday, a weekday or a date such as 2026-01-31"
)

var (
	dateChoices = []string{"today", "yesterday", "3d", "1w", "1mo"}
	isChoices   = []string{"live", "waiting", "working", "idle", "closed", "pinned", "kept", "named", "headless", "hidden", "expired", "interrupted"}
)

var fields = [...]field{
	{name: "project", of: ProjectName, parse: parseProject},
	{name: "branch", of: func(c *index.Card) string { return c.Branch }},
	{name: "title", of: func(c *index.Card) string { return c.Title }},
	{name: "tag", of: func(c *index.Card) string { return c.Tag }},
	{name: "agent", of: func(c *index.Card) string { return c.Store.Agent.Name() }},
	{name: "account", of: func(c *index.Card) string { return c.Store.Account }},
	{name: "id", parse: parseID},
	{name: fileField, parse: func(string, time.Time) cardTest { return func(*index.Card) bool { return false } }}, // run.testOf asks the index
	{name: "since", parse: parseSince, takes: dateValues, choices: dateChoices},
	{name: "before", parse: parseBefore, takes: dateValues, choices: dateChoices},
	{name: "is", parse: parseIs, choices: isChoices,
		takes: strings.Join(isChoices[:len(isChoices)-1], ", ") + " or " + isChoices[len(isChoices)-1]},
}

func (f *field) test(value string, now time.Time) cardTest {
	if f.parse != nil {
		return f.parse(value, now)
	}
	return func(c *index.Card) bool { return contains(f.of(c), value) }
}

func contains(field, folded string) bool {
	return strings.Contains(strings.ToLower(text.Plain(field)), folded)
}

// ProjectName is the name of the folder that a session belongs to.
func ProjectName(c *index.Card) string {
	if c.Cwd == "" {
		return ""
	}
	return path.Base(c.ProjectDir())
}

// parseProject takes a value with a slash as part of a path.
func parseProject(value string, _ time.Time) cardTest {
	if strings.Contains(value, "/") || value == "~" {
		return func(c *index.Card) bool { return contains(c.Cwd+"/", pathPart(value)) }
	}
	return func(c *index.Card) bool { return contains(ProjectName(c), value) }
}

func parseID(value string, _ time.Time) cardTest {
	return func(c *index.Card) bool { return text.HasPrefix(c.ID, value) }
}

// parseIs accepts the start of a value, so that the list narrows as it is typed.
func parseIs(value string, _ time.Time) cardTest {
	meant := startingWith(isChoices, value)
	if len(meant) == 0 {
		return nil
	}
	return func(c *index.Card) bool {
		return slices.ContainsFunc(meant, func(quality string) bool { return is(c, quality) })
	}
}

func startingWith(choices []string, start string) []string {
	return slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !strings.HasPrefix(choice, start) })
}

func is(c *index.Card, quality string) bool {
	switch quality {
	case "live":
		return c.State.Live()
	case "pinned":
		return c.Has(index.Pinned)
	case "kept":
		return c.Has(index.Kept)
	case "interrupted":
		return c.Has(index.Interrupted)
	case "named":
		return c.Has(index.Named)
	case "headless":
		return c.Has(index.Headless)
	case "hidden":
		return c.Has(index.Hidden)
	}
	return c.State == session.State(quality)
}

// pathPart drops the ~ or . that stands for the start of a path, which is recorded in full.
func pathPart(value string) string {
	if value == "~" || strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "./") {
		return value[1:]
	}
	return value
}
