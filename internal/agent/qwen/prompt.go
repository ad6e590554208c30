package qwen

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

const midTurn = "mid_turn_user_message"

func decodeUser(r *record, e *agent.Entry) {
	e.Type, e.Kind, e.Recorded, e.Leaves = "user", session.Prompt, r.message.Raw, session.Working
	e.Text = cmp.Or(strings.TrimSpace(r.payload.Get("displayText").Str), typedWords(r.message.Get("parts")))
	e.MidTurn = r.subtype == midTurn
	if e.Text == "" || !fromUser(r) {
		e.Kind = session.Notice
	}
}

// fromUser tells a prompt from a task's notification, a timer or a goal's next turn.
func fromUser(r *record) bool {
	if r.provenance != "" {
		return r.provenance == "real_user"
	}
	return r.subtype == "" || r.subtype == midTurn
}

// typedWords leaves out the parts that the CLI adds: the files named with @, and hooks' context.
func typedWords(parts gjson.Result) string {
	var words, placeholder string
	for _, part := range parts.ForEach {
		said := strings.TrimSpace(part.Get("text").Str)
		if said == "--- Content from referenced files ---" {
			break
		}
		switch {
		case part.Get("inlineData").Exists(), part.Get("fileData").Exists():
			placeholder = "[Image]"
		case isElement(said, "qwen:user-prompt-submit-context"), isElement(said, "system-reminder"):
		default:
			words = text.Join("\n", words, said)
		}
	}
	return cmp.Or(words, placeholder)
}

func isElement(words, tag string) bool {
	return strings.HasPrefix(words, "<"+tag+">") && strings.HasSuffix(words, "</"+tag+">")
}
