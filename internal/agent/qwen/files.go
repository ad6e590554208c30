// Package qwen knows Qwen Code's files and command line.
package qwen

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
)

// Agent is Qwen Code.
type Agent struct{}

// Where a project keeps its transcripts.
const (
	chats   = "/chats"
	archive = chats + "/archive"
)

// Endings of the sidecars beside a transcript. There is also a .runtime.json, which is about a
// process and outlives it.
const (
	pullRequests = ".pr.json"
	worktree     = ".worktree.json"
)

// Name implements agent.Agent.
func (Agent) Name() string { return "qwen" }

// Folders implements agent.Files.
func (Agent) Folders(dir string) ([]string, error) {
	projects, err := agent.Subfolders(dir, "projects")
	var folders []string
	for _, project := range projects {
		folders = append(folders, project+chats, project+archive)
	}
	return folders, err
}

// Companions implements agent.Files.
func (Agent) Companions(transcript string) agent.Companions {
	var companions agent.Companions
	for _, ending := range []string{pullRequests, worktree} {
		if _, err := os.Stat(sidecar(transcript, ending)); err == nil {
			companions.Sidecars = append(companions.Sidecars, sidecar(transcript, ending))
		}
	}
	project := filepath.Dir(strings.TrimSuffix(filepath.Dir(transcript), "/archive"))
	for _, path := range agent.FilesUnder(filepath.Join(project, "subagents", agent.ID(transcript))) {
		switch filepath.Ext(path) { // a .stream is a reply in progress
		case ".jsonl":
			companions.Subagents = append(companions.Subagents, path)
		case ".json":
			companions.Sidecars = append(companions.Sidecars, path)
		}
	}
	return companions
}

func sidecar(transcript, ending string) string {
	return strings.TrimSuffix(transcript, ".jsonl") + ending
}

// Annotations implements agent.Format.
func (Agent) Annotations(transcript string) agent.Annotations {
	document, _ := agent.ReadDocument(sidecar(transcript, pullRequests))
	return agent.Annotations{
		PRURL:    gjson.Get(document, "prs.@reverse.0.url").Str,
		Archived: strings.HasSuffix(filepath.Dir(transcript), archive),
	}
}

// BackupFolder implements agent.Files.
func (Agent) BackupFolder(id string) string { return "file-history/" + id }

// History implements agent.Files. No transcript expires, so none needs remembering.
func (Agent) History() string { return "" }

// DecodeHistory implements agent.Format. There is no History to read.
func (Agent) DecodeHistory(string) (string, agent.Entry) { return "", agent.Entry{} }

// Retention implements agent.Files. The clean-up takes backups and subagents, but not transcripts.
func (Agent) Retention(string) time.Duration { return 0 }

// ProjectDir implements agent.Files: a worktree made by `qwen --worktree` belongs to its repository.
func (Agent) ProjectDir(cwd string) string {
	repository, _, _ := strings.Cut(cwd, "/.qwen/worktrees/")
	return repository
}
