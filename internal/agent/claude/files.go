// Package claude knows Claude Code's files and command line.
package claude

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
)

// Agent is Claude Code.
type Agent struct{}

const (
	defaultRetentionDays = 30
	legacyIndex          = "sessions-index.json"
)

// Name implements agent.Agent.
func (Agent) Name() string { return "claude" }

// Folders implements agent.Files. Their names encode a directory lossily and are never decoded.
func (Agent) Folders(dir string) ([]string, error) { return agent.Subfolders(dir, "projects") }

// BackupFolder implements agent.Files.
func (Agent) BackupFolder(id string) string { return "file-history/" + id }

// History implements agent.Files.
func (Agent) History() string { return "history.jsonl" }

// Companions implements agent.Files.
func (Agent) Companions(transcript string) agent.Companions {
	var companions agent.Companions
	for _, path := range agent.FilesUnder(sidecarFolder(transcript)) {
		if strings.HasPrefix(filepath.Base(path), "agent-") && strings.HasSuffix(path, ".jsonl") {
			companions.Subagents = append(companions.Subagents, path)
		} else {
			companions.Sidecars = append(companions.Sidecars, path)
		}
	}
	shared := filepath.Join(filepath.Dir(transcript), legacyIndex)
	if _, err := os.Stat(shared); err == nil {
		companions.Shared = []string{shared}
	}
	return companions
}

func sidecarFolder(transcript string) string { return strings.TrimSuffix(transcript, ".jsonl") }

// Annotations implements agent.Format.
func (Agent) Annotations(transcript string) agent.Annotations {
	listed := lookUp(filepath.Join(filepath.Dir(transcript), legacyIndex), `entries.#(sessionId=="`+agent.ID(transcript)+`")`)
	return agent.Annotations{
		CustomTitle: lookUp(sidecarFolder(transcript)+"/custom-title.json", "customTitle").Str,
		Archived:    lookUp(sidecarFolder(transcript)+"/archived.json", "archived").Bool(),
		Summary:     listed.Get("summary").Str,
		PRURL:       listed.Get("prUrl").Str,
	}
}

// Retention implements agent.Files.
func (Agent) Retention(dir string) time.Duration {
	days := lookUp(filepath.Join(dir, "settings.json"), "cleanupPeriodDays").Float()
	switch {
	case days <= 0:
		days = defaultRetentionDays
	case days > 100*365: // people write 99999 for "never"
		return 0
	}
	return time.Duration(days * float64(24*time.Hour))
}

// ProjectDir implements agent.Files: a worktree made by `claude --worktree` belongs to its repository.
func (Agent) ProjectDir(cwd string) string {
	repository, _, _ := strings.Cut(cwd, "/.claude/worktrees/")
	return repository
}

func lookUp(path, key string) gjson.Result {
	document, _ := agent.ReadDocument(path)
	return gjson.Get(document, key)
}
