package qwen

import (
	"strings"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
	"ccjump/internal/session"
)

// record holds the top-level keys that decide what an entry is.
type record struct {
	kind, subtype, provenance, model    string
	message, payload, usage, toolResult gjson.Result
}

// Decode implements agent.Format.
func (Agent) Decode(line string) agent.Entry {
	var e agent.Entry
	var r record
	for key, value := range gjson.Parse(line).ForEach {
		r.read(key.Str, value, &e)
	}
	switch r.kind {
	case "user":
		decodeUser(&r, &e)
	case "assistant":
		decodeReply(&r, &e)
	case "tool_result":
		e.Type, e.Kind, e.Recorded, e.Leaves = "user", session.ToolResult, r.message.Raw, session.Working
		if r.toolResult.Get("status").Str == "cancelled" { // the model is not asked to go on
			e.Leaves = session.Idle
		}
	case "system":
		decodeSystem(r.subtype, r.payload, &e)
	}
	return e
}

func (r *record) read(key string, value gjson.Result, e *agent.Entry) {
	switch key {
	case "type":
		r.kind = value.Str
	case "subtype":
		r.subtype = value.Str
	case "provenance":
		r.provenance = value.Str
	case "model":
		r.model = value.Str
	case "message":
		r.message = value
	case "systemPayload":
		r.payload = value
	case "usageMetadata":
		r.usage = value
	case "toolCallResult":
		r.toolResult = value
	default:
		dialect.ReadKey(key, value, e)
	}
}

func decodeSystem(subtype string, payload gjson.Result, e *agent.Entry) {
	switch subtype {
	case "custom_title":
		e.Fact = agent.Fact{Kind: agent.CustomTitle, Value: payload.Get("customTitle").Str}
		if payload.Get("titleSource").Str == "auto" {
			e.Fact.Kind = agent.AITitle
		}
	case "chat_compression":
		// A compression that only drops tool output has no summary, and keeps the conversation.
		first := payload.Get("compressedHistory.0")
		if _, summary, ok := strings.Cut(first.Get("parts.0.text").Str, "<state_snapshot>"); ok {
			summary, _, _ = strings.Cut(summary, "</state_snapshot>")
			e.Type, e.Kind, e.Text, e.Recorded = "user", session.Notice, strings.TrimSpace(summary), first.Raw
			e.Compaction = &agent.Compaction{Before: e.Parent}
		}
	case "rewind":
		// As a message it ends the main line at once, as it does for Qwen Code, not at the next prompt.
		e.Type, e.Kind, e.Text, e.Leaves = "user", session.Notice, "Rewound to here", session.Idle
	case "ui_telemetry":
		if payload.Get(`uiEvent.event\.name`).Str == "qwen-code.api_error" { // a failed turn's only trace
			e.Leaves = session.Idle
		}
	}
}
