package qwen

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ccjump/internal/agent"
)

func TestAskAllowsOnlyWhatTheNamedToolsNeed(t *testing.T) {
	const base = "--resume ID --output-format stream-json --include-partial-messages"
	for allowed, want := range map[string]string{
		"":                  base,
		"run_shell_command": base + " --allowed-tools=run_shell_command",
		"write_file":        base + " --allowed-tools=write_file --allowed-tools=edit",
		"edit write_file":   base + " --allowed-tools=edit --allowed-tools=write_file",
	} {
		if got := strings.Join(Agent{}.AskArgs("ID", false, strings.Fields(allowed)), " "); got != want {
			t.Errorf("allowing %q: got %s, want %s", allowed, got, want)
		}
	}
}

func TestFailedRunGivesItsReason(t *testing.T) {
	const line = `{"type":"result","subtype":"error_during_execution","session_id":"s","is_error":true,"error":{"message":"404"}}`
	var got agent.Event
	if err := (Agent{}).ReadEvents(strings.NewReader(line), func(e agent.Event) { got = e }); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(agent.Event{Done: true, SessionID: "s", Failure: "404"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
