package claude

import (
	"slices"

	"ccjump/internal/agent"
)

// DirVariable implements agent.CLI.
func (Agent) DirVariable() string { return "CLAUDE_CONFIG_DIR" }

// ResumeArgs implements agent.CLI.
func (Agent) ResumeArgs(id string, fork bool) []string {
	if fork {
		return []string{"--resume", id, "--fork-session"}
	}
	return []string{"--resume", id}
}

// AttachArgs implements agent.CLI.
func (Agent) AttachArgs(jobID string) []string { return []string{"attach", jobID} }

// AskArgs implements agent.CLI.
func (a Agent) AskArgs(id string, fork bool, allowedTools []string) []string {
	args := slices.Concat(a.ResumeArgs(id, fork), []string{"--print", "--verbose"}, agent.StreamArgs())
	for _, tool := range allowedTools {
		args = append(args, "--allowedTools="+tool) // joined, so that a tool's name cannot pass for a flag
	}
	return args
}

// DecodeEvent implements agent.CLI.
func (Agent) DecodeEvent(line string) agent.Event { return agent.DecodeStream(line) }
