package claude

import (
	"io"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
)

// DirVariable implements agent.CLI.
func (Agent) DirVariable() string { return "CLAUDE_CONFIG_DIR" }

// ResumeArgs implements agent.CLI.
func (Agent) ResumeArgs(id string, fork bool) []string { return dialect.ResumeArgs(id, fork) }

// ResumesAnywhere implements agent.CLI.
func (Agent) ResumesAnywhere() bool { return true }

// AttachArgs implements agent.CLI.
func (Agent) AttachArgs(jobID string) []string { return []string{"attach", jobID} }

// AskArgs implements agent.CLI.
func (Agent) AskArgs(id string, fork bool, allowedTools []string) []string {
	return append(dialect.StreamArgs(id, fork, allowedTools), "--print", "--verbose")
}

// ReadEvents implements agent.CLI.
func (Agent) ReadEvents(output io.Reader, hear func(agent.Event)) error {
	return dialect.ReadStream(output, hear)
}
