package agent

import (
	"cmp"
	"path/filepath"
	"strings"

	"ccjump/internal/jsonl"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// OpenWithHistory opens the full conversation and, in the same pass, gathers its file history.
// The transcript lies under dir.
func OpenWithHistory(a Agent, dir, transcript string) (*Conversation, session.FileHistory, error) {
	b := historyBuilder{
		format:  a,
		prompts: map[key]session.Checkpoint{},
		backups: map[string]map[string]session.Backup{},
		edited:  map[string]bool{},
		history: session.FileHistory{
			BackupDir: filepath.Join(dir, a.BackupFolder(ID(transcript))),
			Originals: map[string]session.Backup{},
		},
	}
	conversation, err := openConversation(a, transcript, true, b.add)
	if err != nil {
		return nil, session.FileHistory{}, err
	}
	for _, subagent := range a.Companions(transcript).Subagents {
		if err := b.addSubagent(subagent); err != nil {
			conversation.Close()
			return nil, session.FileHistory{}, err
		}
	}
	return conversation, b.finish(conversation.line), nil
}

type historyBuilder struct {
	format       Format
	cwd          string
	latestPrompt string
	snapshots    []Snapshot
	prompts      map[key]session.Checkpoint
	backups      map[string]map[string]session.Backup // by prompt, then path
	edited       map[string]bool
	history      session.FileHistory
}

func (b *historyBuilder) add(line jsonl.Entry, e *Entry) {
	if b.cwd == "" {
		b.cwd = strings.Clone(e.Cwd)
	}
	if e.IsPrompt() {
		id := strings.Clone(cmp.Or(e.ShownUUID, e.UUID))
		if !e.MidTurn {
			b.latestPrompt = id
		}
		b.prompts[keyOf(e.UUID)] = session.Checkpoint{Prompt: text.Line(e.typed(), PromptLength), PromptID: id, Time: e.Time}
	}
	if e.Type == "" {
		for _, snapshot := range b.format.Snapshots(line.JSON) {
			snapshot.PromptID = cmp.Or(snapshot.PromptID, b.latestPrompt)
			b.snapshots = append(b.snapshots, snapshot)
		}
	}
	b.addCalls(e)
}

func (b *historyBuilder) addSubagent(transcript string) error {
	file, _, err := jsonl.Open(transcript)
	if err != nil {
		return err
	}
	defer file.Close()
	return jsonl.ScanAll(file, func(line jsonl.Entry) {
		entry := b.format.Decode(line.JSON)
		b.addCalls(&entry)
	})
}

func (b *historyBuilder) addCalls(e *Entry) {
	dir := cmp.Or(e.Cwd, b.cwd)
	for _, call := range e.Calls {
		if call.Command != "" {
			b.history.Commands = append(b.history.Commands, session.ShellCommand{Dir: strings.Clone(dir), Text: strings.Clone(call.Command)})
		}
		if path := absolute(dir, call.Path); call.Edits && call.Path != "" && !b.edited[path] {
			b.edited[path] = true
			b.history.Edited = append(b.history.Edited, path)
		}
	}
}

// finish comes last because a snapshot may precede both its prompt and the first line with a cwd.
func (b *historyBuilder) finish(mainLine []*node) session.FileHistory {
	for _, snapshot := range b.snapshots {
		files := b.backups[snapshot.PromptID]
		if files == nil {
			files = map[string]session.Backup{}
			b.backups[snapshot.PromptID] = files
		}
		for path, backup := range snapshot.Files {
			path = absolute(b.cwd, path)
			if !filepath.IsAbs(path) {
				continue
			}
			if _, known := files[path]; !known || snapshot.Replaces {
				files[path] = backup
			}
			if _, known := b.history.Originals[path]; !known {
				b.history.Originals[path] = backup
			}
		}
	}
	for _, n := range mainLine {
		if checkpoint, ok := b.prompts[n.uuid]; ok {
			checkpoint.Number = len(b.history.Checkpoints) + 1
			checkpoint.Files, checkpoint.Recorded = b.backups[checkpoint.PromptID]
			b.history.Checkpoints = append(b.history.Checkpoints, checkpoint)
		}
	}
	return b.history
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(strings.Clone(path))
	}
	return filepath.Join(dir, path)
}
