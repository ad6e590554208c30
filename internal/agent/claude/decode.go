package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
	"ccjump/internal/session"
)

// line holds the top-level keys that decide what an entry is. Keys deeper down, such as those
// of a tool's input, are never mistaken for them.
type line struct {
	kind, subtype               string
	message, attachment, origin gjson.Result
	summary, apiError, toolUse  bool
}

// Decode implements agent.Format.
func (Agent) Decode(text string) agent.Entry {
	var e agent.Entry
	if strings.HasPrefix(text, `{"type":"api-request`) { // a third of all bytes, and nothing we use
		return e
	}
	root := gjson.Parse(text)
	var l line
	for key, value := range root.ForEach {
		l.read(key.Str, value, &e)
	}
	switch l.kind {
	case "user":
		decodeUser(&l, &e)
	case "assistant":
		decodeAssistant(&l, &e)
	case "attachment":
		decodeQueued(l.attachment, &e)
	case "system":
		decodeSystem(l.subtype, root, &e)
	default:
		e.Fact = decodeFact(l.kind, root)
	}
	return e
}

func (l *line) read(key string, value gjson.Result, e *agent.Entry) {
	switch key {
	case "type":
		l.kind = value.Str
	case "subtype":
		l.subtype = value.Str
	case "message":
		l.message = value
	case "attachment":
		l.attachment = value
	case "origin":
		l.origin = value
	case "isCompactSummary":
		l.summary = value.Bool()
	case "isApiErrorMessage":
		l.apiError = value.Bool()
	case "toolUseResult":
		l.toolUse = true
	case "entrypoint":
		e.Entrypoint, e.Headless = value.Str, strings.HasPrefix(value.Str, "sdk")
	case "isMeta":
		e.Meta = value.Bool()
	case "teamName":
		e.Side = e.Side || value.Str != ""
	default:
		dialect.ReadKey(key, value, e)
	}
}

func decodeSystem(subtype string, root gjson.Result, e *agent.Entry) {
	switch subtype {
	case "turn_duration":
		e.Leaves = session.Idle
	case "away_summary":
		e.Fact = agent.Fact{Kind: agent.Recap, Value: root.Get("content").Str}
	case "compact_boundary":
		listed, segment := root.Get("compactMetadata.preservedMessages"), root.Get("compactMetadata.preservedSegment")
		e.Compaction = &agent.Compaction{
			Before: root.Get("logicalParentUuid").Str,
			Anchor: segment.Get("anchorUuid").Str,
			Head:   segment.Get("headUuid").Str,
			Tail:   segment.Get("tailUuid").Str,
		}
		for _, uuid := range listed.Get("uuids").Array() {
			e.Compaction.Anchor = listed.Get("anchorUuid").Str
			e.Compaction.Preserved = append(e.Compaction.Preserved, uuid.Str)
		}
	}
}

// decodeFact leaves out last-prompt, which lags by several turns and is wrong in forks.
func decodeFact(kind string, root gjson.Result) agent.Fact {
	fact := func(kind agent.FactKind, key string) agent.Fact {
		return agent.Fact{Kind: kind, Value: root.Get(key).Str}
	}
	switch kind {
	case "custom-title":
		return fact(agent.CustomTitle, "customTitle")
	case "ai-title":
		return fact(agent.AITitle, "aiTitle")
	case "tag":
		return fact(agent.Tag, "tag")
	case "pr-link":
		return fact(agent.PullRequest, "prUrl")
	case "relocated":
		return fact(agent.Relocated, "relocatedCwd")
	case "summary":
		return agent.Fact{Kind: agent.Summary, Value: root.Get("summary").Str, Leaf: root.Get("leafUuid").Str}
	case "cost-state":
		if !root.Get("hasUnknownModelCost").Bool() {
			return agent.Fact{Kind: agent.Cost, USD: dialect.ParseUSD(root.Get("totalCostUSD"))}
		}
	}
	return agent.Fact{}
}

// DecodeHistory implements agent.Format.
func (Agent) DecodeHistory(text string) (string, agent.Entry) {
	root := gjson.Parse(text)
	e := agent.Entry{Time: dialect.ParseTime(root.Get("timestamp")), Cwd: root.Get("project").Str}
	if typed := strings.TrimSpace(root.Get("display").Str); typed != "" && !isBuiltIn(typed) {
		e.Type, e.Kind, e.Text = "user", session.Prompt, typed
	}
	return root.Get("sessionId").Str, e
}
