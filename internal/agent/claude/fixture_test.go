package claude

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"ccjump/internal/agent"
	"ccjump/internal/jsonl"
	"ccjump/internal/session"
)

const id = "0a1b2c3d-0000-4000-8000-000000000001"

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

// with adds keys to an entry.
func with(entry string, keys ...string) string {
	return strings.Join(append([]string{strings.TrimSuffix(entry, "}")}, keys...), ",") + "}"
}

func user(content string, keys ...string) string {
	return with(`{"type":"user","message":{"role":"user","content":`+content+`}}`, keys...)
}

func prompt(words string, keys ...string) string { return user(quote(words), keys...) }

func assistant(block string, keys ...string) string {
	return with(`{"message":{"type":"message","content":[`+block+`]},"type":"assistant"}`, keys...)
}

func reply(words string, keys ...string) string { return assistant(textBlock(words), keys...) }

func textBlock(words string) string { return `{"type":"text","text":` + quote(words) + `}` }

func toolUse(name, input string) string {
	return `{"type":"tool_use","name":"` + name + `","input":` + input + `}`
}

func queued(words string, attachmentKeys ...string) string {
	return `{"attachment":` + with(`{"type":"queued_command","prompt":`+quote(words)+`}`, attachmentKeys...) + `,"type":"attachment"}`
}

func rename(title string) string { return `{"type":"custom-title","customTitle":` + quote(title) + `}` }

func minute(n int) time.Time { return time.Date(2026, 3, 4, 5, n, 0, 0, time.UTC) }

func at(n int) string { return `"timestamp":` + quote(minute(n).Format(time.RFC3339)) }

// chained makes each entry the child of the one before. Their uuids count from 1.
func chained(entries ...string) []string {
	for i, entry := range entries {
		entries[i] = with(entry, fmt.Sprintf(`"uuid":"%d","parentUuid":"%d"`, i+1, i))
	}
	return entries
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func save(t *testing.T, lines ...string) (transcript string) {
	t.Helper()
	return write(t, t.TempDir()+"/projects/p/"+id+".jsonl", strings.Join(lines, "\n")+"\n")
}

// digest reads a transcript as the index does.
func digest(t *testing.T, transcript string) *agent.Digest {
	t.Helper()
	file, _, err := jsonl.Open(transcript)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var d agent.Digest
	err = jsonl.ScanAll(file, func(line jsonl.Entry) {
		entry := Agent{}.Decode(line.JSON)
		d.Add(&entry)
	})
	if err == nil {
		err = d.SeekLeaves(Agent{}, transcript)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &d
}

func sessionIn(t *testing.T, transcript string) session.Session {
	t.Helper()
	return digest(t, transcript).Session(Agent{}.Annotations(transcript))
}

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
