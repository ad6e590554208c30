package claude

import (
	"math"
	"testing"

	"ccjump/internal/agent"
	"ccjump/internal/session"
)

func billed(model, usage string, keys ...string) string {
	return with(`{"type":"assistant","message":{"id":"m","model":"`+model+`","content":"Hi","usage":{`+usage+`}}}`, keys...)
}

func TestUsageIsPricedAsTheRequestWasMade(t *testing.T) {
	got := Agent{}.Decode(billed("claude-opus-5", `"input_tokens":1000,"output_tokens":2000,"cache_read_input_tokens":3000,`+
		`"cache_creation_input_tokens":5000,"cache_creation":{"ephemeral_1h_input_tokens":1000},`+
		`"server_tool_use":{"web_search_requests":3},"speed":"fast","inference_geo":"us"`, at(1))).Usage
	const usd = (0.005+0.05+0.0015+0.025+0.01)*2*1.1 + 0.03
	if math.Abs(got.USD-usd) < 1e-9 {
		got.USD = usd
	}
	check(t, "usage", got, session.Usage{
		MessageID: "m", Model: "claude-opus-5", Time: minute(1), USD: usd, Priced: true,
		Tokens: session.Tokens{Input: 1000, Output: 2000, CacheRead: 3000, CacheWrite: 5000},
	})
}

func TestUsageNamesItsReplySoThatItCountsOnce(t *testing.T) {
	for line, want := range map[string]session.Usage{
		billed("new", `"output_tokens":1`, `"uuid":"first"`):    {MessageID: "m", Model: "new", Tokens: session.Tokens{Output: 1}},
		billed("new", `"output_tokens":9`, `"uuid":"second"`):   {MessageID: "m", Model: "new", Tokens: session.Tokens{Output: 9}},
		billed("new", `"input_tokens":-5,"output_tokens":1e30`): {MessageID: "m", Model: "new"},
		reply("with no id", `"uuid":"own"`):                     {MessageID: "own"},
		billed(syntheticModel, `"output_tokens":1`):             {},
	} {
		check(t, line, Agent{}.Decode(line).Usage, want)
	}
}

func TestRecordedCostStandsUntilTheNextReply(t *testing.T) {
	const first, second = `{"type":"cost-state","totalCostUSD":1.5}`, `{"type":"cost-state","totalCostUSD":2}`
	spent := billed("claude-opus-5", `"output_tokens":1`)
	for name, tt := range map[string]struct {
		lines []string
		want  float64
	}{
		"the last, not the sum":  {[]string{spent, first, spent, second}, 2},
		"reopened with no reply": {[]string{spent, first, prompt("more"), billed(syntheticModel, ``)}, 1.5},
		"outdated":               {[]string{first, spent}, 0},
		"missing a model's cost": {[]string{spent, with(first, `"hasUnknownModelCost":true`)}, 0},
	} {
		check(t, name, digest(t, save(t, tt.lines...)).RecordedUSD, tt.want)
	}
}

func TestCallsNameWhatTheyActOn(t *testing.T) {
	for _, want := range []agent.Call{
		{ToolCall: session.ToolCall{Name: "Bash", Subject: "make", Input: `{"command":"make","description":"Build"}`}, Command: "make"},
		{ToolCall: session.ToolCall{Name: "Read", Subject: "/a", Input: `{"file_path":"/a"}`}, Path: "/a"},
		{ToolCall: session.ToolCall{Name: "Edit", Subject: "/a", Input: `{"file_path":"/a"}`}, Path: "/a", Edits: true},
		{ToolCall: session.ToolCall{Name: "NotebookEdit", Subject: "/n", Input: `{"notebook_path":"/n"}`}, Path: "/n", Edits: true},
		{ToolCall: session.ToolCall{Name: "Grep", Subject: "TODO", Input: `{"pattern":"TODO"}`}},
		{ToolCall: session.ToolCall{Name: "Agent", Subject: "Look", Input: `{"description":"Look","prompt":"…"}`}},
		{ToolCall: session.ToolCall{Name: "mcp__db", Subject: "drop", Input: `{"command":"drop"}`}},
	} {
		check(t, want.Name, Agent{}.Decode(assistant(toolUse(want.Name, want.Input))).Calls, []agent.Call{want})
	}
}

func TestLastEntrySaysWhatTheSessionIsDoing(t *testing.T) {
	for line, want := range map[string]session.State{
		rename("changes nothing"):                     session.Working,
		assistant(`{"type":"thinking"}`):              session.Working,
		assistant(toolUse("Bash", `{}`)):              session.Working,
		assistant(toolUse("AskUserQuestion", `{}`)):   session.Waiting,
		reply("Done."):                                session.Idle,
		prompt("[Request interrupted by user]"):       session.Idle,
		`{"type":"system","subtype":"turn_duration"}`: session.Idle,
	} {
		check(t, line, digest(t, save(t, prompt("go"), line)).Leaves, want)
	}
}
