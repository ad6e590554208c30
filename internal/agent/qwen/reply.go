package qwen

import (
	"cmp"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
	"ccjump/internal/price"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// The tools that mean something to ccjump.
const (
	shellTool = "run_shell_command"
	editTool  = "edit"
	writeTool = "write_file"
)

// decodeReply reads a whole reply, which is always one line.
func decodeReply(r *record, e *agent.Entry) {
	e.Type, e.Kind, e.Recorded, e.Leaves = "assistant", session.Reply, r.message.Raw, session.Idle
	for _, part := range r.message.Get("parts").ForEach {
		if call := part.Get("functionCall"); call.Exists() {
			addCall(call.Get("name").Str, call.Get("args"), e)
		} else if !part.Get("thought").Bool() {
			e.Text = text.Join("\n\n", e.Text, part.Get("text").Str)
		}
	}
	if r.usage.IsObject() {
		request := price.Request{Model: cmp.Or(r.model, "unknown"), Tokens: countTokens(r.usage)} // subagents name no model
		e.Usage = session.Usage{MessageID: e.UUID, Model: request.Model, Time: e.Time, Tokens: request.Tokens}
		e.Usage.USD, e.Usage.Priced = price.Estimate(request)
	}
}

func addCall(name string, args gjson.Result, e *agent.Entry) {
	edits := name == editTool || name == writeTool || name == "notebook_edit"
	e.Calls = append(e.Calls, dialect.NewCall(name, args, name == shellTool, edits))
	if name == "ask_user_question" || name == "exit_plan_mode" {
		e.Leaves = session.Waiting
	} else if e.Leaves != session.Waiting {
		e.Leaves = session.Working
	}
}

// countTokens allows for the prompt's count including cached tokens, and for thoughts being
// counted among the candidates by some providers and beside them by others.
func countTokens(usage gjson.Result) session.Tokens {
	prompt, cached := dialect.ParseCount(usage.Get("promptTokenCount")), dialect.ParseCount(usage.Get("cachedContentTokenCount"))
	return session.Tokens{
		Input:     max(0, prompt-cached),
		Output:    max(dialect.ParseCount(usage.Get("candidatesTokenCount")), dialect.ParseCount(usage.Get("totalTokenCount"))-prompt),
		CacheRead: cached,
	}
}
