package claude

import (
	"io"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
)

// DirVariable implements agent.CLI.
func (Agent) DirVariable() string { return "CLAUDE_CONFIG_DIR" }

// ResumeArgs implements agent.CLI.
func (Agent) ResumeArgs(id string, fork bool) []string { return agent.ResumeArgs(id, fork) }

// ResumesAnywhere implements agent.CLI.
func (Agent) ResumesAnywhere() bool { return true }

// AttachArgs implements agent.CLI.
func (Agent) AttachArgs(jobID string) []string { return []string{"attach", jobID} }

// AskArgs implements agent.CLI.
func (Agent) AskArgs(id string, fork bool, allowedTools []string) []string {
	return append(agent.StreamArgs(id, fork, allowedTools), "--print", "--verbose")
}

// ReadEvents implements agent.CLI.
func (Agent) ReadEvents(output io.Reader, hear func(agent.Event)) error {
	return agent.ReadStream(output, hear)
}

// DecodeEvent implements agent.CLI. What the CLI writes in the model's place, such as the output
// of /cost, comes only whole. If that is an error, the result repeats it as the failure.
func (Agent) DecodeEvent(line string) agent.Event {
	if root := gjson.Parse(line); root.Get("message.model").Str == syntheticModel {
		if root.Get("error").Exists() || root.Get("parent_tool_use_id").Str != "" {
			return agent.Event{}
		}
		return agent.Event{Text: root.Get("message.content.0.text").Str + "\n"}
	}
	return agent.DecodeStream(line)
}
