package agent

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"ccjump/internal/jsonl"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Limits, in characters, of what a digest keeps.
const (
	PromptLength = 200
	replyLength  = 600
)

// maxSummaries bounds the summaries that wait for their leaf.
const maxSummaries = 100

// Digest is what the entries read so far say about a session. It can be stored and continued.
type Digest struct {
	CustomTitle  string
	Renamed      bool // the transcript set or cleared CustomTitle
	AITitle      string
	Summaries    []LeafSummary
	FirstPrompt  string
	LastPrompt   string
	LastReply    string
	Recap        string
	Tag          string
	PRURL        string
	Cwd          string
	Branch       string
	Entrypoint   string
	Attended     bool // a person, not a script, sent at least one prompt
	AfterClear   bool
	CreatedAt    time.Time
	LastActiveAt time.Time
	PromptCount  int
	MessageCount int
	Leaves       session.State
	RecordedUSD  float64 // the agent's own total; 0 once a later reply has outdated it
}

// LeafSummary is a summary that counts only if its leaf is in the same transcript.
type LeafSummary struct {
	Text, Leaf string
	Here       bool
	Sought     bool // the entries before it have been searched for the leaf
}

// Add takes in the next entry of the main transcript.
func (d *Digest) Add(e *Entry) {
	d.addFact(e.Fact)
	d.markLeaf(e.UUID)
	if e.Usage.Tokens.Total() > 0 {
		d.RecordedUSD = 0
	}
	if d.Cwd == "" {
		d.Cwd = strings.Clone(e.Cwd)
	}
	if e.Side {
		return
	}
	if d.Entrypoint == "" {
		d.Entrypoint = text.Line(e.Entrypoint, PromptLength)
	}
	if e.Branch != "" && e.Branch != d.Branch {
		d.Branch = text.Line(e.Branch, PromptLength)
	}
	d.Leaves = cmp.Or(e.Leaves, d.Leaves)
	if e.Type != "" && !e.Meta {
		d.addMessage(e)
	}
}

func (d *Digest) addMessage(e *Entry) {
	d.MessageCount++
	if d.CreatedAt.IsZero() {
		d.CreatedAt = e.Time
	}
	if e.Time.After(d.LastActiveAt) {
		d.LastActiveAt = e.Time
	}
	switch {
	case e.Kind == session.Prompt:
		d.PromptCount++
		d.Attended = d.Attended || !e.Headless
		d.LastPrompt = cmp.Or(text.Line(e.typed(), PromptLength), d.LastPrompt)
		d.FirstPrompt = cmp.Or(d.FirstPrompt, d.LastPrompt)
	case e.Kind == session.Reply && e.Text != "":
		d.LastReply = cmp.Or(text.Line(e.Text, replyLength), d.LastReply)
	}
}

func (d *Digest) addFact(fact Fact) {
	if fact.Kind == NoFact {
		return
	}
	line := text.Line(fact.Value, PromptLength)
	switch fact.Kind {
	case CustomTitle:
		d.CustomTitle, d.Renamed = line, true
	case AITitle:
		d.AITitle = line
	case Summary:
		d.Summaries = append(d.Summaries[max(0, len(d.Summaries)+1-maxSummaries):], LeafSummary{Text: line, Leaf: strings.Clone(fact.Leaf)})
	case Recap:
		d.Recap = text.Line(fact.Value, replyLength)
	case Tag:
		d.Tag = line
	case PullRequest:
		d.PRURL = line
	case Relocated:
		d.Cwd = cmp.Or(strings.Clone(fact.Value), d.Cwd)
	case Cost:
		d.RecordedUSD = fact.USD
	case Cleared:
		d.AfterClear = d.AfterClear || d.PromptCount == 0
	}
}

func (d *Digest) markLeaf(uuid string) {
	for i := range d.Summaries {
		if summary := &d.Summaries[i]; uuid != "" && summary.Leaf == uuid {
			summary.Here = true
		}
	}
}

// SeekLeaves looks back through the transcript, once for each summary, for leaves that Add had
// passed before it met their summary.
func (d *Digest) SeekLeaves(format Format, transcript string) error {
	var leaves []string
	for i := range d.Summaries {
		if summary := &d.Summaries[i]; !summary.Here && !summary.Sought {
			summary.Sought = true
			leaves = append(leaves, summary.Leaf)
		}
	}
	if len(leaves) == 0 {
		return nil
	}
	file, _, err := jsonl.Open(transcript)
	if err != nil {
		return err
	}
	defer file.Close()
	return jsonl.ScanAll(file, func(line jsonl.Entry) {
		if slices.ContainsFunc(leaves, func(leaf string) bool { return strings.Contains(line.JSON, leaf) }) {
			d.markLeaf(format.Decode(line.JSON).UUID)
		}
	})
}

// Session presents the digest, filling its gaps from notes.
func (d *Digest) Session(notes Annotations) session.Session {
	custom := d.CustomTitle
	if !d.Renamed {
		custom = text.Line(notes.CustomTitle, PromptLength)
	}
	summary := text.Line(notes.Summary, PromptLength)
	for _, candidate := range d.Summaries {
		if candidate.Here {
			summary = candidate.Text
		}
	}
	branch := d.Branch
	if branch == "HEAD" { // outside git, or detached
		branch = ""
	}
	return session.Session{
		Title:        cmp.Or(custom, d.AITitle, summary, d.FirstPrompt),
		CustomTitle:  custom,
		FirstPrompt:  d.FirstPrompt,
		LastPrompt:   d.LastPrompt,
		LastReply:    d.LastReply,
		Recap:        d.Recap,
		Tag:          d.Tag,
		Cwd:          d.Cwd,
		Branch:       branch,
		Entrypoint:   d.Entrypoint,
		CreatedAt:    d.CreatedAt,
		LastActiveAt: d.LastActiveAt,
		PromptCount:  d.PromptCount,
		MessageCount: d.MessageCount,
		PRURL:        cmp.Or(d.PRURL, text.Line(notes.PRURL, PromptLength)),
	}
}
