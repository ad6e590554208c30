// Package agent says what ccjump needs from a coding agent, and derives from that everything that
// is the same for all of them. Only its subpackages know file formats and flags.
package agent

import (
	"io"
	"time"

	"ccjump/internal/session"
)

// Agent is one coding agent. Its dir is the agent's own folder, such as ~/.claude.
type Agent interface {
	// Name is the value of `agent` in JSON and in queries.
	Name() string
	Files
	Format
	Processes
	CLI
}

// Files is where an agent keeps things.
type Files interface {
	// Folders lists, relative to dir, the folders that may hold transcripts named <id>.jsonl.
	Folders(dir string) ([]string, error)
	// Companions lists the files that belong to a transcript.
	Companions(transcript string) Companions
	// BackupFolder holds a session's file history, relative to dir.
	BackupFolder(id string) string
	// History is the log of prompts that outlives transcripts, relative to dir; "" if there is none.
	History() string
	// Retention is how long after its last change the agent deletes a transcript; 0 for never.
	Retention(dir string) time.Duration
	// ProjectDir is the project that work in cwd belongs to.
	ProjectDir(cwd string) string
}

// Companions are the files that go with a transcript.
type Companions struct {
	Subagents []string // transcripts of its subagents
	Sidecars  []string // its other files
	Shared    []string // files that describe it along with other sessions
}

// Format turns an agent's records into neutral ones.
type Format interface {
	Decode(line string) Entry
	// DecodeHistory reads a line of History. The id is empty when the line names no session.
	DecodeHistory(line string) (id string, entry Entry)
	// Snapshots returns the file history on a line. Indexing never needs it, so Decode leaves it out.
	Snapshots(line string) []Snapshot
	// Annotations reads what a transcript's sidecars and shared files say about it.
	Annotations(transcript string) Annotations
}

// Annotations fill in what a transcript itself does not say.
type Annotations struct {
	CustomTitle string
	Summary     string
	PRURL       string
	Archived    bool
}

// Processes is how an agent's running sessions are recognised.
type Processes interface {
	// Running returns the agent's own record of its processes, which may be out of date.
	// It reports false when this version keeps none.
	Running(dir string) ([]Instance, bool)
	// Recognise reads a command line, for versions that keep no record.
	Recognise(args []string) (Instance, bool)
}

// Instance is a process of the agent.
type Instance struct {
	PID        int
	StartToken string // the process's start time, as proc.Process.StartedAs takes it
	SessionID  string
	IDMayLag   bool // the process may have moved on to a new session without saying so
	Cwd        string
	Name       string // the user's name for the session
	Entrypoint string
	InTerminal bool   // a person started it in a terminal
	JobID      string // set for a background job
	State      session.State
	WaitingFor string
	StartedAt  time.Time
	RecordedAt time.Time // when the record was last written
}

// CLI is an agent's command line.
type CLI interface {
	// DirVariable is the environment variable that points the agent at another dir.
	DirVariable() string
	ResumeArgs(id string, fork bool) []string
	// ResumesAnywhere reports whether those work outside the session's own directory.
	ResumesAnywhere() bool
	// AttachArgs joins a background job.
	AttachArgs(jobID string) []string
	// AskArgs sends standard input as one prompt and prints a stream of events.
	AskArgs(id string, fork bool, allowedTools []string) []string
	// ReadEvents reads that stream to its end.
	ReadEvents(output io.Reader, hear func(Event)) error
}

// Event is one step of a headless run.
type Event struct {
	Launched  bool     // no line says this: the process is about to start
	Started   bool     // the agent is up, with its MCP servers
	SessionID string   // with Started and Done; a new one in a fork
	Text      string   // a piece of the reply, to print as is, in order, never twice
	Tool      string   // a tool call began
	Denied    []string // tools that were refused, each named once
	Done      bool
	Failure   string // with Done: why the run failed
}
