package agent

import (
	"slices"
	"strings"

	"ccjump/internal/jsonl"
	"ccjump/internal/session"
)

// node is an entry's place in the conversation. It holds no text, so a tree of a huge transcript is small.
type node struct {
	uuid, parent string
	offset       int64
	size         int
	replyID      string // shared by the lines of one reply
	shown        bool
	side         bool
	toolResult   bool
	compaction   *Compaction
}

// tree is the entries of a transcript, which branch at each rewind and each parallel tool call.
type tree struct {
	nodes  []*node // in file order
	byUUID map[string]*node
}

func (t *tree) add(line jsonl.Entry, e *Entry) {
	if e.UUID == "" {
		return
	}
	added := &node{
		uuid: strings.Clone(e.UUID), parent: strings.Clone(e.Parent), replyID: strings.Clone(e.Usage.MessageID),
		offset: line.Offset, size: len(line.JSON),
		shown: e.Type != "" && !e.Meta, side: e.Side, toolResult: e.Kind == session.ToolResult,
		compaction: e.Compaction,
	}
	if earlier, ok := t.byUUID[added.uuid]; ok {
		*earlier = *added
		return
	}
	if t.byUUID == nil {
		t.byUUID = map[string]*node{}
	}
	t.nodes, t.byUUID[added.uuid] = append(t.nodes, added), added
}

// mainLine returns the messages from the root to the latest leaf. The root is the last
// compaction, or with full the very start.
func (t *tree) mainLine(full bool) []*node {
	for _, n := range t.nodes {
		switch {
		case n.compaction == nil:
		case full:
			n.parent = n.compaction.Before
		default:
			n.parent = ""
			t.preserve(n.compaction)
		}
	}
	line := t.withSiblings(t.ancestry(t.latestLeaf(), ""))
	return slices.DeleteFunc(line, func(n *node) bool { return !n.shown || n.side })
}

// ancestry returns the chain that ends in last, from the root or from the entry named first.
// A cycle or a missing parent ends it.
func (t *tree) ancestry(last *node, first string) []*node {
	var chain []*node
	seen := map[*node]bool{}
	for n := last; n != nil && !seen[n]; n = t.byUUID[n.parent] {
		seen[n] = true
		if chain = append(chain, n); n.uuid == first {
			break
		}
	}
	slices.Reverse(chain)
	return chain
}

// preserve moves the entries that a compaction kept to just after its summary.
func (t *tree) preserve(c *Compaction) {
	var kept []*node
	for _, uuid := range c.Preserved {
		if n, ok := t.byUUID[uuid]; ok {
			kept = append(kept, n)
		}
	}
	if len(c.Preserved) == 0 {
		if kept = t.ancestry(t.byUUID[c.Tail], c.Head); len(kept) > 0 && kept[0].uuid != c.Head {
			return
		}
	}
	if len(kept) == 0 || t.byUUID[c.Anchor] == nil {
		return
	}
	for _, n := range t.nodes {
		if n.parent == c.Anchor {
			n.parent = kept[len(kept)-1].uuid
		}
	}
	parent := c.Anchor
	for _, n := range kept {
		n.parent, parent = parent, n.uuid
	}
}

// latestLeaf takes each branch's last message and returns the one written last.
func (t *tree) latestLeaf() *node {
	hasChild := map[string]bool{}
	for _, n := range t.nodes {
		hasChild[n.parent] = true
	}
	var latest, lastMessage *node
	passed := map[*node]bool{}
	for _, n := range t.nodes {
		if n.shown && !n.side {
			lastMessage = n
		}
		if hasChild[n.uuid] {
			continue
		}
		for n != nil && !n.shown && !passed[n] {
			passed[n] = true
			n = t.byUUID[n.parent]
		}
		if n != nil && n.shown && !n.side && (latest == nil || n.offset > latest.offset) {
			latest = n
		}
	}
	if latest == nil { // a cycle has no leaf
		return lastMessage
	}
	return latest
}

// withSiblings restores what parallel tool calls push off the chain: the other lines of a
// reply, and their results.
func (t *tree) withSiblings(chain []*node) []*node {
	onChain := map[*node]bool{}
	lastOfReply := map[string]*node{}
	for _, n := range chain {
		onChain[n], lastOfReply[n.replyID] = true, n
	}
	strays := map[*node][]*node{}
	for _, n := range t.nodes {
		replyID := n.replyID
		if parent := t.byUUID[n.parent]; n.toolResult && parent != nil {
			replyID = parent.replyID
		}
		if last := lastOfReply[replyID]; replyID != "" && last != nil && !onChain[n] {
			strays[last] = append(strays[last], n)
		}
	}
	var line []*node
	for _, n := range chain {
		line = append(append(line, n), strays[n]...)
	}
	return line
}
