package qwen

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ccjump/internal/agent"
)

const id = "0a1b2c3d-0000-4000-8000-000000000001"

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFoldersHoldCurrentAndArchivedTranscripts(t *testing.T) {
	dir := t.TempDir()
	want := []string{"projects/a/chats/" + id + ".jsonl", "projects/b/chats/archive/" + id + ".jsonl"}
	for _, name := range append([]string{"projects/a/chats/" + id + ".ledger.jsonl", "projects/c/memory/notes.md"}, want...) {
		write(t, dir, name, "")
	}
	folders, err := Agent{}.Folders(dir)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, folder := range folders {
		transcripts, err := agent.Transcripts(dir, folder)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, transcripts...)
	}
	if !cmp.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCompanionsAndAnnotations(t *testing.T) {
	for folder, archived := range map[string]bool{"p/chats/": false, "p/chats/archive/": true} {
		dir := t.TempDir()
		transcript, subagent := write(t, dir, folder+id+".jsonl", ""), "p/subagents/"+id+"/agent-x"
		write(t, dir, folder+id+".runtime.json", "{}")
		write(t, dir, subagent+".jsonl.stream", "")
		want := agent.Companions{
			Subagents: []string{write(t, dir, subagent+".jsonl", "")},
			Sidecars: []string{
				write(t, dir, folder+id+".pr.json", `{"prs":[{"url":"https://example.com/1"},{"url":"https://example.com/2"}]}`),
				write(t, dir, subagent+".meta.json", "{}"),
			},
		}
		if diff := cmp.Diff(want, Agent{}.Companions(transcript)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", folder, diff)
		}
		if diff := cmp.Diff(agent.Annotations{PRURL: "https://example.com/2", Archived: archived}, Agent{}.Annotations(transcript)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", folder, diff)
		}
	}
}

func TestWorktreeBelongsToItsRepository(t *testing.T) {
	for cwd, want := range map[string]string{"/r/.qwen/worktrees/fix/src": "/r", "/r/src": "/r/src"} {
		if got := (Agent{}).ProjectDir(cwd); got != want {
			t.Errorf("ProjectDir(%q) = %q, want %q", cwd, got, want)
		}
	}
}
