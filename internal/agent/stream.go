package agent

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"ccjump/internal/text"
)

// Event is what one line of a headless run's output says. Any part may be absent.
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

// ResumeArgs continue a session, with flags that Qwen Code shares with Claude Code.
func ResumeArgs(id string, fork bool) []string {
	if fork {
		return []string{"--resume", id, "--fork-session"}
	}
	return []string{"--resume", id}
}

// StreamArgs continue it with the output that DecodeStream reads.
func StreamArgs(id string, fork bool, allowedTools []string) []string {
	args := append(ResumeArgs(id, fork), "--output-format", "stream-json", "--include-partial-messages")
	for _, tool := range allowedTools {
		args = append(args, "--allowed-tools="+tool) // joined, so that a tool's name cannot pass for a flag
	}
	return args
}

// DecodeStream reads a line of stream-json, a form that Qwen Code shares with Claude Code.
// A reply comes first in pieces and then whole, so the whole one only ends the line.
func DecodeStream(line string) Event {
	root := gjson.Parse(line)
	if root.Get("parent_tool_use_id").Str != "" { // a subagent's
		return Event{}
	}
	switch root.Get("type").Str {
	case "system":
		if root.Get("subtype").Str == "init" {
			return Event{Started: true, SessionID: root.Get("session_id").Str}
		}
	case "stream_event":
		return Event{
			Text: root.Get("event.delta.text").Str,
			Tool: root.Get("event.content_block.name").Str,
		}
	case "assistant":
		if root.Get(`message.content.#(type=="text").text`).Str != "" {
			return Event{Text: "\n"}
		}
	case "result":
		return decodeResult(root)
	}
	return Event{}
}

func decodeResult(root gjson.Result) Event {
	event := Event{Done: true, SessionID: root.Get("session_id").Str}
	for _, tool := range root.Get("permission_denials.#.tool_name").Array() {
		if !slices.Contains(event.Denied, tool.Str) {
			event.Denied = append(event.Denied, tool.Str)
		}
	}
	if root.Get("is_error").Bool() {
		for _, reason := range root.Get("errors").Array() {
			event.Failure = text.Join("; ", event.Failure, reason.Str)
		}
		event.Failure = cmp.Or(event.Failure, root.Get("error.message").Str, root.Get("result").Str, root.Get("subtype").Str, "no reason given")
	}
	return event
}
