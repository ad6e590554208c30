package dialect

import (
	"path/filepath"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/session"
)

// AddBackup reads one {backupFileName, realParentDir} record into a snapshot.
func AddBackup(s *agent.Snapshot, path string, record gjson.Result) {
	name := record.Get("backupFileName")
	if path == "" || !name.Exists() { // only an explicit null says that the file did not exist
		return
	}
	if parent := record.Get("realParentDir").Str; parent != "" {
		path = filepath.Join(parent, filepath.Base(path))
	}
	if s.Files == nil {
		s.Files = map[string]session.Backup{}
	}
	s.Files[path] = session.Backup(name.Str)
}
