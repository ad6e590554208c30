package claude

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ccjump/internal/agent"
)

func TestCommandLines(t *testing.T) {
	const stream = "--output-format|stream-json|--include-partial-messages|"
	var cli agent.CLI = Agent{}
	for want, args := range map[string][]string{
		"--resume|ID":                cli.ResumeArgs("ID", false),
		"--resume|ID|--fork-session": cli.ResumeArgs("ID", true),
		"attach|job":                 cli.AttachArgs("job"),

		"--resume|ID|--fork-session|" + stream + "--print|--verbose":                                      cli.AskArgs("ID", true, nil),
		"--resume|ID|" + stream + "--allowed-tools=Bash(git *)|--allowed-tools=--model|--print|--verbose": cli.AskArgs("ID", false, []string{"Bash(git *)", "--model"}),
	} {
		if got := strings.Join(args, "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDecodeEvent(t *testing.T) {
	const partial, whole = `{"type":"stream_event","event":`, `{"type":"assistant","message":`
	tests := map[string]struct {
		line string
		want agent.Event
	}{
		"start":             {`{"type":"system","subtype":"init","session_id":"s"}`, agent.Event{Started: true, SessionID: "s"}},
		"status":            {`{"type":"system","subtype":"status","session_id":"s"}`, agent.Event{}},
		"piece of a reply":  {partial + `{"delta":{"type":"text_delta","text":"Hel"}},"parent_tool_use_id":null}`, agent.Event{Text: "Hel"}},
		"the same, whole":   {whole + `{"content":[{"type":"text","text":"Hello"}]}}`, agent.Event{Text: "\n"}},
		"thinking":          {partial + `{"delta":{"type":"thinking_delta","thinking":"hmm"}}}`, agent.Event{}},
		"a subagent's":      {partial + `{"delta":{"text":"x"}},"parent_tool_use_id":"t"}`, agent.Event{}},
		"start of a call":   {partial + `{"content_block":{"type":"tool_use","name":"Bash"}}}`, agent.Event{Tool: "Bash"}},
		"that call, whole":  {whole + `{"content":[{"type":"tool_use","name":"Bash"}]}}`, agent.Event{}},
		"a command's words": {whole + `{"model":"<synthetic>","content":[{"type":"text","text":"$0.01"}]}}`, agent.Event{Text: "$0.01\n"}},
		"an API error":      {whole + `{"model":"<synthetic>","content":[{"type":"text","text":"API Error"}]},"error":"unknown"}`, agent.Event{}},
		"its result":        {`{"type":"result","subtype":"success","is_error":true,"result":"API Error"}`, agent.Event{Done: true, Failure: "API Error"}},
		"a failed start":    {`{"type":"result","is_error":true,"errors":["one","two"]}`, agent.Event{Done: true, Failure: "one; two"}},
		"too many turns":    {`{"type":"result","subtype":"error_max_turns","is_error":true}`, agent.Event{Done: true, Failure: "error_max_turns"}},
		"denials": {
			`{"type":"result","session_id":"s","result":"Hello","permission_denials":[{"tool_name":"Write"},{"tool_name":"Bash"},{"tool_name":"Write"}]}`,
			agent.Event{Done: true, SessionID: "s", Denied: []string{"Write", "Bash"}},
		},
		"a wrapper's chatter": {"Loading…", agent.Event{}},
	}
	for name, tt := range tests {
		if diff := cmp.Diff(tt.want, Agent{}.DecodeEvent(tt.line)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
