package index

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"ccjump/internal/agent"
	"ccjump/internal/jsonl"
	"ccjump/internal/session"
)

// source is a transcript, or a session's part of the history, while it is being read.
// Reading needs no database, so several sources are read at once.
type source struct {
	sighting
	progress
	key     int64
	notes   agent.Annotations
	packers [kinds]packer
	bills   map[int64]Bill
	changed map[string]bool

	finished bool
	err      error
}

// progress is what a later run needs to read on.
type progress struct {
	Digest   agent.Digest
	Cursors  map[string]*cursor // by path, relative to the store
	Serials  [kinds]int         // of the open chunks
	Spending spending
}

func newSource(seen sighting) *source {
	return &source{
		sighting: seen,
		progress: progress{Cursors: map[string]*cursor{}, Spending: spending{}},
		bills:    map[int64]Bill{},
		changed:  map[string]bool{},
	}
}

// stepSize bounds what is held in memory between writes, and lost to a kill.
const stepSize = 8 << 20

// step reads the next part of the transcript, and then of its subagents'.
func (s *source) step() {
	defer s.flush()
	limit := int64(stepSize)
	for i, file := range s.transcripts {
		c := s.cursor(file.path)
		before := c.Offset
		if before == file.size {
			continue
		}
		atEnd, err := c.advance(filepath.Join(s.root, file.path), limit, func(line jsonl.Entry) {
			entry := s.store.Agent.Decode(line.JSON)
			s.add(&entry, i == 0)
		})
		if s.err = cmp.Or(s.err, err); err == nil && !atEnd {
			return
		}
		limit -= c.Offset - before
	}
	s.finished = true
	s.notes = s.store.Agent.Annotations(s.transcript())
	if len(s.Digest.Summaries) > 0 && s.err == nil {
		s.err = s.Digest.SeekLeaves(s.store.Agent, s.transcript())
	}
}

func (s *source) cursor(path string) *cursor {
	if s.Cursors[path] == nil {
		s.Cursors[path] = &cursor{}
	}
	return s.Cursors[path]
}

func (s *source) add(e *agent.Entry, main bool) {
	if main {
		s.Digest.Add(e)
	}
	if e.Usage.MessageID != "" {
		bill := billOf(&e.Usage)
		s.bills[bill.Message] = bill
	}
	words := &s.packers[Replies]
	switch {
	case !main || e.Side:
		words = &s.packers[Subagents]
	case e.IsPrompt():
		words = &s.packers[Prompts]
	}
	if e.Type != "" && !e.Meta && (e.Kind == session.Prompt || e.Kind == session.Reply) {
		words.add(e.Text)
	}
	if e.Fact.Kind == agent.Recap {
		words.add(e.Fact.Value)
	}
	for _, call := range e.Calls {
		words.add(cmp.Or(call.Command, call.Path))
		if call.Edits && call.Path != "" {
			s.changed[strings.Clone(call.Path)] = true
		}
	}
}

func (s *source) flush() {
	for kind := range s.packers {
		s.packers[kind].flush()
		s.Serials[kind] = s.packers[kind].serial
	}
}

// intact reports whether every file that was read is still there, at most grown.
func (s *source) intact() bool {
	for path, c := range s.Cursors {
		if slices.ContainsFunc(s.transcripts, func(file sighted) bool { return file.path == path && file.stamp == c.Stamp }) {
			continue // untouched, as most of a long session's subagents are
		}
		if !c.continues(filepath.Join(s.root, path)) {
			return false
		}
	}
	return true
}

func (s *source) bytesRead() (total int64) {
	for _, c := range s.Cursors {
		total += c.Offset
	}
	return total
}

// standing orders the sources of one id, after the time of their last message.
type standing int

const (
	noPrompt standing = iota // never gets the card
	inHistory
	keptCopy
	original
)

func (s *source) standing() standing {
	switch {
	case s.Digest.PromptCount == 0:
		return noPrompt
	case s.path == "":
		return inHistory
	case s.root != s.store.Dir:
		return keptCopy
	}
	return original
}

func (s *source) details() (Details, Traits) {
	d := Details{
		Session: s.Digest.Session(s.notes), Relative: s.path, KeptOnly: s.standing() == keptCopy,
		Modified: s.modified.UTC(), Leaves: s.Digest.Leaves, AfterClear: s.Digest.AfterClear,
	}
	d.Session.ID = s.id
	if s.path == "" {
		d.Session.MessageCount = 0
	} else {
		d.Session.Path, d.Session.FileSize = s.transcript(), s.transcripts[0].size
	}
	s.Spending.present(&d.Session, s.Digest.RecordedUSD)

	var traits Traits
	for trait, has := range map[Traits]bool{
		Named:       d.Session.CustomTitle != "",
		Headless:    !s.Digest.Attended,
		OneShot:     !s.Digest.Attended && s.Digest.PromptCount == 1,
		Hidden:      s.notes.Archived,
		HistoryOnly: s.path == "",
	} {
		if has {
			traits |= trait
		}
	}
	return d, traits
}
