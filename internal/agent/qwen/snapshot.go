package qwen

import (
	"strings"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
	"ccjump/internal/session"
)

// failedBackup names no file, so the file is reported as not restorable. What a failed backup
// records is an older copy, or null as if the file had not existed.
const failedBackup session.Backup = "(failed)"

// Snapshots implements agent.Format. A snapshot's promptId is a counter that no prompt carries,
// but it follows its prompt and is written again whenever that turn tracks another file.
// None Replaces, because a rewind writes all the earlier ones again, after the abandoned prompt.
func (Agent) Snapshots(line string) []agent.Snapshot {
	const subtype = "file_history_snapshot"
	if !strings.Contains(line, subtype) || gjson.Get(line, "subtype").Str != subtype {
		return nil
	}
	var snapshots []agent.Snapshot
	for _, recorded := range gjson.Get(line, "systemPayload.snapshots").ForEach {
		snapshot := agent.Snapshot{Files: map[string]session.Backup{}}
		for path, backup := range recorded.Get("trackedFileBackups").ForEach {
			if backup.Get("failed").Bool() {
				snapshot.Files[path.Str] = failedBackup
			} else {
				dialect.AddBackup(&snapshot, path.Str, backup)
			}
		}
		snapshots = append(snapshots, snapshot)
	}
	return snapshots
}
