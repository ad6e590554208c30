package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
)

// Snapshots implements agent.Format.
func (Agent) Snapshots(text string) []agent.Snapshot {
	if !strings.Contains(text, `"file-history-`) {
		return nil
	}
	var snapshot agent.Snapshot
	switch root := gjson.Parse(text); root.Get("type").Str {
	case "file-history-snapshot":
		// An update's own messageId may be the reply that made the edit; the inner one is the prompt's.
		snapshot.PromptID, snapshot.Replaces = root.Get("snapshot.messageId").Str, true
		if snapshot.PromptID == "" {
			snapshot.PromptID = root.Get("messageId").Str
		}
		for path, record := range root.Get("snapshot.trackedFileBackups").ForEach {
			dialect.AddBackup(&snapshot, path.Str, record)
		}
	case "file-history-delta":
		snapshot.PromptID = root.Get("snapshotMessageId").Str
		dialect.AddBackup(&snapshot, root.Get("trackingPath").Str, root.Get("backup"))
	default:
		return nil
	}
	return []agent.Snapshot{snapshot}
}
