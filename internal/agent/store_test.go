package agent

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const id = "0a1b2c3d-0000-4000-8000-00000000000f"

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAUUIDIsAnID(t *testing.T) {
	for s, want := range map[string]bool{
		id: true, strings.ToUpper(id): true,
		"": false, id + "0": false, id[:35] + "g": false, id[:35] + "/": false, id[:35] + ":": false,
		"-" + id[1:]: false, strings.ReplaceAll(id, "-", "0"): false,
	} {
		if IsID(s) != want {
			t.Errorf("IsID(%q) = %t", s, !want)
		}
	}
}

func TestOnlyFilesNamedForASessionAreTranscripts(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{id + ".jsonl", id + ".jsonl.bak", "agent-a1.jsonl", id + "/subagents/agent-a2.jsonl", "memory/notes.md"} {
		write(t, dir+"/p/"+name, "")
	}
	got, err := Transcripts(dir, "p")
	if err != nil || !slices.Equal(got, []string{TranscriptIn("p", id)}) || ID(got[0]) != id {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLinkedFoldersAreFollowedAndListedOnce(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []string{"moved/real/x", "moved/file", "elsewhere/x"} {
		write(t, dir+"/"+file, "")
	}
	for link, target := range map[string]string{
		"projects":       "moved",
		"moved/alias":    "real",
		"moved/away":     "../elsewhere",
		"moved/away-too": "../elsewhere",
		"moved/dangling": "nothing",
		"moved/loop":     "loop",
		"moved/to-file":  "../elsewhere/x",
	} {
		if err := os.Symlink(target, dir+"/"+link); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Subfolders(dir, "projects"); err != nil || !slices.Equal(got, []string{"projects/away", "projects/real"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAbsentFolderIsEmpty(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/file", "")
	for _, name := range []string{"missing", "file/below"} {
		for _, list := range []func(string, string) ([]string, error){Subfolders, Transcripts} {
			if got, err := list(dir, name); got != nil || err != nil {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	}
}
