package agent

import (
	"cmp"
	"time"

	"ccjump/internal/session"
)

// Entry is one line of a transcript, in terms common to all agents. Any part may be absent.
type Entry struct {
	UUID, Parent string
	Time         time.Time
	Cwd, Branch  string
	Entrypoint   string
	Headless     bool // written by a script rather than for a person
	Side         bool // a subagent's or a teammate's
	Meta         bool // sent to the model but never shown
	MidTurn      bool // a prompt that joined a turn under way, and so has no checkpoint of its own

	Type      string // "user" or "assistant" when the entry is a message
	Kind      session.Kind
	Text      string
	Gist      string // a prompt as it looked when typed, where that is shorter than Text
	Recorded  string // the message as JSON
	ShownUUID string // the message's own uuid, where it is not the entry's
	Calls     []Call
	Usage     session.Usage

	Leaves     session.State // what the session is doing if this is its last entry
	Fact       Fact
	Compaction *Compaction
}

// Call is a tool call and what it means for search and checkpoints.
type Call struct {
	session.ToolCall
	Command string // a shell command
	Path    string // a file it reads or edits
	Edits   bool
}

// Fact is something that an entry states about the whole session.
type Fact struct {
	Kind  FactKind
	Value string
	Leaf  string  // for Summary: the entry whose conversation it describes
	USD   float64 // for Cost
}

// FactKind says what a Fact is about.
type FactKind int

// The kinds of fact. A later one replaces an earlier one of its kind.
const (
	NoFact FactKind = iota
	CustomTitle
	AITitle
	Summary
	Recap
	Tag
	PullRequest
	Relocated
	Cost
	Cleared // the session began as the continuation of another process's cleared one
)

// Compaction marks where the conversation so far was replaced by a summary.
type Compaction struct {
	Before     string   // the entry that preceded it
	Anchor     string   // the summary
	Preserved  []string // earlier entries that stay, right after Anchor
	Head, Tail string   // the first and last of those, where they are not listed
}

// Snapshot records backups of files as they were before a prompt.
type Snapshot struct {
	PromptID string // "" for the latest prompt
	Files    map[string]session.Backup
	Replaces bool // overrides what was recorded for this prompt before
}

// typed is the prompt as its author would recognise it.
func (e *Entry) typed() string {
	return cmp.Or(e.Gist, e.Text)
}

// IsPrompt reports whether the user sent the entry to the model.
func (e *Entry) IsPrompt() bool {
	return e.Type != "" && e.Kind == session.Prompt && !e.Meta && !e.Side
}
