package claude

import (
	"strings"
	"testing"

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

func TestOutputOfABuiltInCommandIsTheReply(t *testing.T) {
	const line = `{"type":"assistant","message":{"model":"<synthetic>","content":[{"type":"text","text":"$0.01"}]}}`
	var got string
	if err := (Agent{}).ReadEvents(strings.NewReader(line), func(e agent.Event) { got += e.Text }); err != nil || got != "$0.01\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
