package claude

import (
	"strings"
	"testing"

	"ccjump/internal/agent"
	"ccjump/internal/session"
)

func summary(words, leaf string) string {
	return `{"type":"summary","summary":"` + words + `","leafUuid":"` + leaf + `"}`
}

func TestTitle(t *testing.T) {
	const aiTitle = `{"type":"ai-title","aiTitle":"Generated"}`
	first, filler := prompt("First", `"uuid":"here"`), reply(strings.Repeat("x", 140<<10))
	for name, tt := range map[string]struct {
		lines []string
		want  string
	}{
		"the first prompt":          {[]string{first, prompt("Second")}, "First"},
		"text after a big image":    {[]string{user(`[{"type":"image","source":{"data":"` + strings.Repeat("A", 900<<10) + `"}},` + textBlock("What?") + `]`)}, "What?"},
		"after a notice and /clear": {[]string{prompt("Caveat", `"isMeta":true`), prompt(clearCommand), first}, "First"},
		"a custom command":          {[]string{prompt(greetCommand), prompt("Say hello", `"isMeta":true`)}, "/greet the world"},
		"a long prompt":             {[]string{prompt("a\n" + strings.Repeat("é", 300))}, "a " + strings.Repeat("é", 197) + "…"},
		"a summary before its leaf": {[]string{summary("Ours", "here"), first}, "Ours"},
		"a summary after its leaf":  {[]string{first, summary("Ours", "here"), summary("Theirs", "there")}, "Ours"},
		"another file's summary":    {[]string{summary("Theirs", "there"), first, reply("there", `"parentUuid":"there"`)}, "First"},
		"generated over summary":    {[]string{first, aiTitle, summary("Ours", "here")}, "Generated"},
		"a name over all":           {[]string{first, rename("Mine"), aiTitle}, "Mine"},
		"the last name, mid-file":   {[]string{first, rename("Old"), filler, rename("New"), filler}, "New"},
		"a cleared name":            {[]string{first, aiTitle, rename("Old"), rename("")}, "Generated"},
		"escapes in a name":         {[]string{first, rename("\x1b[31mRed\x1b[0m\x00\nalert")}, "Red alert"},
		"half a surrogate pair":     {[]string{user(`"cut \ud83d here"`)}, "cut \ufffd here"},
		"invalid UTF-8":             {[]string{user("\"caf\xe9\"")}, "caf\ufffd"},
	} {
		check(t, name, sessionIn(t, save(t, tt.lines...)).Title, tt.want)
	}
}

func TestSessionTakesEachValueFromTheEntriesThatHaveIt(t *testing.T) {
	got := sessionIn(t, save(t,
		`{"type":"permission-mode","sessionId":"another"}`,
		prompt("First", at(1), `"cwd":"/cafe\u0301/it's $HOME; \"x\" #1","gitBranch":"main","entrypoint":"sdk-cli"`),
		reply("Early", at(2), `"cwd":"/after/cd","gitBranch":"fix","entrypoint":"cli"`),
		with(queued("Last"), at(3)),
		reply("Late\nreply", at(4)),
		assistant(toolUse("Bash", `{}`)),
		prompt("A subagent's task", at(8), `"isSidechain":true,"gitBranch":"side"`),
		reply("A subagent's reply", at(9), `"isSidechain":true`),
		`{"type":"system","subtype":"away_summary","content":"So far"}`,
		`{"type":"tag","tag":"old"}`, `{"type":"tag","tag":"auth"}`, rename("Mine"),
		with(`{"type":"pr-link","prUrl":"https://example.com/1"}`, at(30)),
		`{"type":"last-prompt","lastPrompt":"Stale"}`,
	))
	check(t, "session", got, session.Session{
		Title: "Mine", CustomTitle: "Mine", FirstPrompt: "First", LastPrompt: "Last", LastReply: "Late reply", Recap: "So far",
		Tag: "auth", PRURL: "https://example.com/1", Cwd: "/cafe\u0301/it's $HOME; \"x\" #1", Branch: "fix", Entrypoint: "sdk-cli",
		CreatedAt: minute(1), LastActiveAt: minute(4), PromptCount: 2, MessageCount: 5,
	})
}

func TestQuotedKeysHaveNoEffect(t *testing.T) {
	const input = `{"type":"custom-title","customTitle":"No","tag":"no","cwd":"/no","gitBranch":"no","isSidechain":true}`
	got := sessionIn(t, save(t, assistant(toolUse("Write", input)), reply(input), reply("Done"), prompt("Go", `"cwd":"/p"`)))
	check(t, "session", got, session.Session{
		Title: "Go", FirstPrompt: "Go", LastPrompt: "Go", LastReply: "Done", Cwd: "/p", PromptCount: 1, MessageCount: 4,
	})
}

func TestLaterEntriesMoveAndClear(t *testing.T) {
	got := sessionIn(t, save(t,
		prompt("Go", `"cwd":"/p","gitBranch":"main"`), `{"type":"tag","tag":"auth"}`,
		`{"relocatedCwd":"/q","type":"relocated"}`, `{"type":"relocated"}`, `{"type":"tag","tag":""}`,
		prompt("\x1b[A", `"cwd":"/q/sub","gitBranch":"HEAD"`),
	))
	check(t, "session", got, session.Session{Title: "Go", FirstPrompt: "Go", LastPrompt: "Go", Cwd: "/q", PromptCount: 2, MessageCount: 2})
}

func TestOnlyAnOpeningClearMarksAContinuation(t *testing.T) {
	check(t, "first", digest(t, save(t, prompt(clearCommand), prompt("Go"))).AfterClear, true)
	check(t, "last", digest(t, save(t, prompt("Go"), prompt(clearCommand))).AfterClear, false)
}

func TestOnePromptFromAPersonMakesASessionAttended(t *testing.T) {
	scripted := prompt("Go", `"entrypoint":"sdk-ts"`)
	check(t, "scripted", digest(t, save(t, scripted)).Attended, false)
	check(t, "resumed", digest(t, save(t, scripted, prompt("More", `"entrypoint":"claude-vscode"`), scripted)).Attended, true)
}

func TestHistoryHoldsPromptsButNotBuiltInCommands(t *testing.T) {
	for display, isPrompt := range map[string]bool{"fix it": true, "/greet you": true, "!ls": true, "/": true, "/exit": false, "/rename Mine": false, "": false} {
		gotID, got := Agent{}.DecodeHistory(`{"display":"` + display + ` ","timestamp":1772600460000,"project":"/p","sessionId":"` + id + `"}`)
		want := agent.Entry{Time: minute(1), Cwd: "/p"}
		if isPrompt {
			want.Type, want.Text = "user", display
		}
		check(t, display, got, want)
		check(t, display, gotID, id)
	}
}
