package index

import (
	"fmt"
	"testing"

	"ccjump/internal/session"
	"ccjump/internal/synth"
)

// replyLine is one block of a reply. Every block repeats the reply's id, with its usage so far.
func replyLine(id string, output int) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"id":%q,"model":%q,"content":[{"type":"text","text":"Part"}],`+
		`"usage":{"input_tokens":10,"output_tokens":%d}}}`+"\n", id, synth.DefaultModel, output)
}

func TestAReplyIsBilledOnceFromItsLastLine(t *testing.T) {
	for name, syncBetween := range map[string]bool{"in one sync": false, "across syncs": true} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			s := f.session().Prompt("Count")
			for _, line := range []string{replyLine("msg_a", 1), replyLine("msg_a", 40), replyLine("msg_b", 2)} {
				if s.Raw(line).MustWrite(); syncBetween {
					f.sync()
				}
			}
			f.sync()
			same(t, "tokens", f.facts(s.ID).Tokens, session.Tokens{Input: 20, Output: 42})
			bills, err := f.Bills(f.card(s.ID))
			must(t, err)
			same(t, "bills", len(bills), 2)
		})
	}
}

func TestSubagentsAreBilledAndUnpricedModelsNamed(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Delegate")
	s.Usage = synth.Usage{Input: 1000}
	s.Subagent("Look").ReplyAs("local-llama", synth.Usage{Output: 7}, "Done")
	s.MustWrite()
	f.sync()
	facts := f.facts(s.ID)
	same(t, "tokens", facts.Tokens, session.Tokens{Input: 1000, Output: 7})
	same(t, "models", facts.Models, []string{synth.DefaultModel, "local-llama"})
	same(t, "cost", []any{facts.USD > 0, facts.Estimated, facts.Unpriced}, []any{true, true, []string{"local-llama"}})
}

func TestTheAgentsOwnTotalWinsUntilALaterReply(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Count").Reply("One").Raw(`{"type":"cost-state","totalCostUSD":12.5}` + "\n").MustWrite()
	f.sync()
	same(t, "cost", f.facts(s.ID).Cost, session.Cost{USD: 12.5})
	s.Reply("Two").MustWrite()
	f.sync()
	same(t, "estimated", f.facts(s.ID).Estimated, true)
}
