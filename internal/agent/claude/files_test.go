package claude

import (
	"path/filepath"
	"testing"
	"time"

	"ccjump/internal/agent"
)

func TestSidecarsOnlyFillGaps(t *testing.T) {
	const index = `{"entries":[{"sessionId":"other","summary":"Theirs"},{"sessionId":"` + id + `","summary":"Listed","prUrl":"listed"}]}`
	for name, tt := range map[string]struct {
		line, sidecar string
		want          [2]string // title and pull request
	}{
		"the legacy index":        {"", "", [2]string{"Listed", "listed"}},
		"a name":                  {"", `{"customTitle":"Beside"}`, [2]string{"Beside", "listed"}},
		"a byte order mark":       {"", "\ufeff" + `{"customTitle":"Beside"}`, [2]string{"Beside", "listed"}},
		"a damaged name":          {"", `{"customTi`, [2]string{"Listed", "listed"}},
		"the transcript's name":   {rename("Mine"), `{"customTitle":"Beside"}`, [2]string{"Mine", "listed"}},
		"a name it has cleared":   {rename(""), `{"customTitle":"Beside"}`, [2]string{"Listed", "listed"}},
		"the transcript's own PR": {`{"type":"pr-link","prUrl":"own"}`, "", [2]string{"Listed", "own"}},
	} {
		transcript := save(t, prompt("First"), tt.line)
		write(t, filepath.Dir(transcript)+"/sessions-index.json", index)
		write(t, sidecarFolder(transcript)+"/custom-title.json", tt.sidecar)
		got := sessionIn(t, transcript)
		check(t, name, [2]string{got.Title, got.PRURL}, tt.want)
	}
}

func TestCompanions(t *testing.T) {
	transcript := save(t)
	check(t, "alone", Agent{}.Companions(transcript), agent.Companions{})
	folder := sidecarFolder(transcript)
	want := agent.Companions{
		Subagents: []string{write(t, folder+"/subagents/agent-a.jsonl", ""), write(t, folder+"/subagents/deeper/agent-b.jsonl", "")},
		Sidecars:  []string{write(t, folder+"/archived.json", `{"archived":true}`), write(t, folder+"/subagents/agent-a.meta.json", "")},
		Shared:    []string{write(t, filepath.Dir(transcript)+"/sessions-index.json", "")},
	}
	check(t, "in company", Agent{}.Companions(transcript), want)
	check(t, "annotations", Agent{}.Annotations(transcript), agent.Annotations{Archived: true})
}

func TestRetentionFollowsTheSettings(t *testing.T) {
	const day = 24 * time.Hour
	for settings, want := range map[string]time.Duration{
		``: 30 * day, `{"cleanupPeriodDays":7}`: 7 * day, `{"cleanupPeriodDays":"soon"}`: 30 * day, `{"cleanupPeriodDays":99999}`: 0,
	} {
		check(t, settings, Agent{}.Retention(filepath.Dir(write(t, t.TempDir()+"/settings.json", settings))), want)
	}
}

func TestWorktreeBelongsToItsRepository(t *testing.T) {
	for cwd, want := range map[string]string{"/r/.claude/worktrees/fix/src": "/r", "/r/src": "/r/src"} {
		check(t, cwd, Agent{}.ProjectDir(cwd), want)
	}
}
