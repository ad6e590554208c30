package dialect

import (
	"cmp"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/session"
)

// NewCall describes a tool call by the argument names that agents have in common.
func NewCall(name string, input gjson.Result, runsShell, edits bool) agent.Call {
	call := agent.Call{ToolCall: session.ToolCall{Name: name, Input: input.Raw}, Edits: edits}
	var target, description string
	for key, value := range input.ForEach {
		switch key.Str {
		case "command":
			target = value.Str
			if runsShell {
				call.Command = value.Str
			}
		case "file_path", "notebook_path":
			call.Path = value.Str
		case "pattern", "url", "query":
			target = value.Str
		case "description":
			description = value.Str
		}
	}
	call.Subject = cmp.Or(call.Path, target, description)
	return call
}
