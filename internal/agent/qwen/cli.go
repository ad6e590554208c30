package qwen

import (
	"io"
	"slices"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
)

// DirVariable implements agent.CLI.
func (Agent) DirVariable() string { return "QWEN_HOME" }

// ResumeArgs implements agent.CLI.
func (Agent) ResumeArgs(id string, fork bool) []string { return dialect.ResumeArgs(id, fork) }

// ResumesAnywhere implements agent.CLI.
func (Agent) ResumesAnywhere() bool { return false }

// AttachArgs implements agent.CLI. Running reports no background jobs to join.
func (Agent) AttachArgs(string) []string { return nil }

// AskArgs implements agent.CLI. A prompt on standard input is enough to make the run headless.
func (Agent) AskArgs(id string, fork bool, allowedTools []string) []string {
	// Such a run denies edit unless it is allowed, and that rule also covers write_file, which
	// can do all that edit can.
	if slices.Contains(allowedTools, writeTool) && !slices.Contains(allowedTools, editTool) {
		allowedTools = append(slices.Clip(allowedTools), editTool)
	}
	return dialect.StreamArgs(id, fork, allowedTools)
}

// ReadEvents implements agent.CLI.
func (Agent) ReadEvents(output io.Reader, hear func(agent.Event)) error {
	return dialect.ReadStream(output, hear)
}
