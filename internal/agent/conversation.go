package agent

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"unsafe"

	"ccjump/internal/jsonl"
	"ccjump/internal/session"
)

// Conversation is the main line of a transcript. Messages are read only when asked for.
type Conversation struct {
	format Format
	file   *os.File
	line   []*node
	err    error
}

// OpenConversation finds the main line, from the last compaction or with full from the start.
func OpenConversation(format Format, transcript string, full bool) (*Conversation, error) {
	return openConversation(format, transcript, full, func(jsonl.Entry, *Entry) {})
}

func openConversation(format Format, transcript string, full bool, visit func(jsonl.Entry, *Entry)) (*Conversation, error) {
	file, _, err := jsonl.Open(transcript)
	if err != nil {
		return nil, err
	}
	var entries tree
	err = jsonl.ScanAll(file, func(line jsonl.Entry) {
		entry := format.Decode(line.JSON)
		entries.add(line, &entry)
		visit(line, &entry)
	})
	if err != nil {
		file.Close()
		return nil, err
	}
	return &Conversation{format: format, file: file, line: entries.mainLine(full)}, nil
}

// Len is the number of messages.
func (c *Conversation) Len() int { return len(c.line) }

// Messages yields up to limit messages, or all for 0, from offset on. Close reports a failed read.
func (c *Conversation) Messages(offset, limit int) iter.Seq[session.Message] {
	nodes := c.line[min(offset, len(c.line)):]
	if limit > 0 {
		nodes = nodes[:min(limit, len(nodes))]
	}
	return func(yield func(session.Message) bool) {
		for _, n := range nodes {
			line, err := jsonl.ReadEntry(c.file, n.offset, n.size)
			if err != nil {
				c.err = fmt.Errorf("%s changed while it was read: %w", c.file.Name(), err)
				return
			}
			if !yield(messageOf(c.format.Decode(line))) {
				return
			}
		}
	}
}

// Close releases the transcript and reports whether Messages ended early.
func (c *Conversation) Close() error { return cmp.Or(c.err, c.file.Close()) }

func messageOf(e Entry) session.Message {
	message := session.Message{
		UUID: cmp.Or(e.ShownUUID, e.UUID), Type: e.Type, Timestamp: e.Time,
		Text: e.Text, Recorded: readOnlyBytes(e.Recorded), Kind: e.Kind,
	}
	for _, call := range e.Calls {
		message.Calls = append(message.Calls, call.ToolCall)
	}
	return message
}

// readOnlyBytes spares a copy of what may be a hundred megabytes.
func readOnlyBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
