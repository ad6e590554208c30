package agent

import "github.com/tidwall/gjson"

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
