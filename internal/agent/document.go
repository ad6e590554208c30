package agent

import (
	"io"
	"strings"
	"time"

	"ccjump/internal/jsonl"
)

// maxDocument is far above any settings file, sidecar or process record.
const maxDocument = 16 << 20

// ReadDocument reads a small JSON file that is optional: the result is empty when it cannot be
// read, or is not small.
func ReadDocument(path string) (document string, modified time.Time) {
	file, info, err := jsonl.Open(path)
	if err != nil {
		return "", time.Time{}
	}
	defer file.Close()
	var content strings.Builder
	if info.Size() <= maxDocument {
		content.Grow(int(info.Size()))
		_, _ = io.CopyN(&content, file, info.Size())
	}
	return content.String(), info.ModTime()
}
