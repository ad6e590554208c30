package agent

import (
	"os"
	"testing"
)

func TestEnormousDocumentIsIgnored(t *testing.T) {
	path := t.TempDir() + "/settings.json"
	write(t, path, "{}")
	for _, tt := range []struct{ size, want int64 }{{2, 2}, {maxDocument, maxDocument}, {maxDocument + 1, 0}} {
		if err := os.Truncate(path, tt.size); err != nil {
			t.Fatal(err)
		}
		if document, _ := ReadDocument(path); int64(len(document)) != tt.want {
			t.Errorf("read %d of %d bytes, want %d", len(document), tt.size, tt.want)
		}
	}
}
