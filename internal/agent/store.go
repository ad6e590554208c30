package agent

import (
	"path/filepath"
	"strings"
)

// Store is one folder of one agent's files.
type Store struct {
	Agent   Agent
	Dir     string
	Account string // "" for the main one
	Custom  bool   // the agent finds Dir only through its DirVariable
	KeptDir string // holds the user's kept copies, laid out as Dir is
}

const transcriptSuffix = ".jsonl"

// ID is the session id of a transcript. The file's name decides, whatever its entries say.
func ID(transcript string) string {
	return strings.TrimSuffix(filepath.Base(transcript), transcriptSuffix)
}

// TranscriptIn is the path of a session's transcript in a folder.
func TranscriptIn(folder, id string) string { return folder + "/" + id + transcriptSuffix }

// IsID reports whether s is a UUID, which also makes it safe in a path or a command.
func IsID(s string) bool {
	if len(s) != 36 {
		return false
	}
	for i, c := range []byte(s) {
		fits := '0' <= c && c <= '9' || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F'
		if i == 8 || i == 13 || i == 18 || i == 23 {
			fits = c == '-'
		}
		if !fits {
			return false
		}
	}
	return true
}
