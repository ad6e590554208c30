package claude

import (
	"cmp"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
	"ccjump/internal/price"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// syntheticModel marks a message that the CLI wrote in the model's place.
const syntheticModel = "<synthetic>"

func decodeAssistant(l *line, e *agent.Entry) {
	e.Type, e.Kind, e.Recorded = "assistant", session.Reply, l.message.Raw
	var id, model, stopReason string
	var usage gjson.Result
	for key, value := range l.message.ForEach {
		switch key.Str {
		case "id":
			id = value.Str
		case "model":
			model = value.Str
		case "stop_reason":
			stopReason = value.Str
		case "usage":
			usage = value
		case "content":
			decodeBlocks(value, e)
		}
	}
	e.Leaves = stateAfterReply(e, stopReason)
	if model == syntheticModel {
		if !l.apiError {
			e.Kind = session.Notice
		}
		return
	}
	e.Usage = decodeUsage(model, usage)
	e.Usage.MessageID, e.Usage.Time = cmp.Or(id, e.UUID), e.Time
}

func decodeBlocks(content gjson.Result, e *agent.Entry) {
	if content.Type == gjson.String {
		e.Text = content.Str
		return
	}
	for _, block := range content.ForEach {
		switch block.Get("type").Str {
		case "text":
			e.Text = text.Join("\n\n", e.Text, block.Get("text").Str)
		case "tool_use":
			name := block.Get("name").Str
			edits := name == "Edit" || name == "Write" || name == "MultiEdit" || name == "NotebookEdit"
			e.Calls = append(e.Calls, dialect.NewCall(name, block.Get("input"), name == "Bash", edits))
		}
	}
}

func stateAfterReply(e *agent.Entry, stopReason string) session.State {
	for _, call := range e.Calls {
		if call.Name == "AskUserQuestion" || call.Name == "ExitPlanMode" {
			return session.Waiting
		}
	}
	if len(e.Calls) > 0 || e.Text == "" || stopReason == "tool_use" {
		return session.Working
	}
	return session.Idle
}

func decodeUsage(model string, usage gjson.Result) session.Usage {
	request := price.Request{Model: model}
	for key, value := range usage.ForEach {
		switch key.Str {
		case "input_tokens":
			request.Tokens.Input = dialect.ParseCount(value)
		case "output_tokens":
			request.Tokens.Output = dialect.ParseCount(value)
		case "cache_read_input_tokens":
			request.Tokens.CacheRead = dialect.ParseCount(value)
		case "cache_creation_input_tokens":
			request.Tokens.CacheWrite = dialect.ParseCount(value)
		case "cache_creation":
			request.CacheWrite1h = dialect.ParseCount(value.Get("ephemeral_1h_input_tokens"))
		case "server_tool_use":
			request.WebSearches = dialect.ParseCount(value.Get("web_search_requests"))
		case "speed":
			request.Fast = value.Str == "fast"
		case "inference_geo":
			request.USOnly = value.Str == "us"
		}
	}
	usd, priced := price.Estimate(request)
	return session.Usage{Model: model, Tokens: request.Tokens, USD: usd, Priced: priced}
}
