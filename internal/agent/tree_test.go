package agent

import (
	"strings"
	"testing"

	"ccjump/internal/jsonl"
	"ccjump/internal/session"
)

func said(uuid, parent string) Entry { return Entry{UUID: uuid, Parent: parent, Type: "user"} }

func unseen(uuid, parent string) Entry { return Entry{UUID: uuid, Parent: parent} }

func aside(uuid, parent string) Entry {
	return Entry{UUID: uuid, Parent: parent, Type: "user", Side: true}
}

func replied(uuid, parent, replyID string) Entry {
	return Entry{UUID: uuid, Parent: parent, Type: "assistant", Kind: session.Reply, Usage: session.Usage{MessageID: replyID}}
}

func result(uuid, parent string) Entry {
	return Entry{UUID: uuid, Parent: parent, Type: "user", Kind: session.ToolResult}
}

func compacted(uuid string, c Compaction) Entry { return Entry{UUID: uuid, Compaction: &c} }

func mainLineOf(entries []Entry, full bool) string {
	var t tree
	for i := range entries {
		t.add(jsonl.Entry{Offset: int64(i)}, &entries[i])
	}
	var uuids []string
	for _, n := range t.mainLine(full) {
		uuids = append(uuids, entries[n.offset].UUID)
	}
	return strings.Join(uuids, " ")
}

func TestMainLineEndsInTheLatestBranch(t *testing.T) {
	a, b := said("a", ""), said("b", "a")
	for name, tt := range map[string]struct {
		entries []Entry
		want    string
	}{
		"no messages":             {[]Entry{{}, unseen("x", "")}, ""},
		"through unseen entries":  {[]Entry{a, unseen("x", "a"), {UUID: "m", Parent: "x", Type: "user", Meta: true}, said("b", "m")}, "a b"},
		"a rewind":                {[]Entry{a, b, said("c", "b"), said("d", "a")}, "a d"},
		"a rewind to the start":   {[]Entry{a, b, said("c", "")}, "c"},
		"two writers":             {[]Entry{a, b, said("c", "a"), said("d", "b")}, "a b d"},
		"a branch ending unseen":  {[]Entry{a, b, said("c", "a"), unseen("x", "c")}, "a c"},
		"unseen on an old branch": {[]Entry{a, b, said("c", "a"), unseen("x", "b")}, "a c"},
		"a subagent's come last":  {[]Entry{a, b, aside("s", ""), aside("t", "s")}, "a b"},
		"a child written first":   {[]Entry{b, a}, "a b"},
		"an entry written twice":  {[]Entry{a, b, a}, "a b"},
		"a missing parent":        {[]Entry{a, said("c", "gone"), said("d", "c")}, "c d"},
		"its own parent":          {[]Entry{said("a", "a")}, "a"},
		"a cycle":                 {[]Entry{said("a", "b"), b}, "a b"},
		"a cycle with a tail":     {[]Entry{said("a", "b"), b, said("c", "b")}, "a b c"},
		"a cycle of unseen ones":  {[]Entry{a, unseen("x", "y"), unseen("y", "x"), unseen("z", "y")}, "a"},
		"parallel calls": {
			[]Entry{a, replied("c1", "a", "m"), replied("c2", "c1", "m"), result("r1", "c1"), result("r2", "c2"), replied("e", "r2", "n")},
			"a c1 c2 r1 r2 e",
		},
		"the first call ends last": {
			[]Entry{a, replied("c1", "a", "m"), replied("c2", "c1", "m"), result("r2", "c2"), result("r1", "c1"), replied("e", "r1", "n")},
			"a c1 c2 r2 r1 e",
		},
		"calls that were rewound": {[]Entry{a, replied("c1", "a", "m"), result("r1", "c1"), said("d", "a")}, "a d"},
	} {
		if got := mainLineOf(tt.entries, false); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestCompactionHidesWhatCameBeforeUnlessFull(t *testing.T) {
	for name, tt := range map[string]struct {
		compaction Compaction
		want       string
	}{
		"nothing preserved":       {Compaction{Before: "c"}, "sum d"},
		"a preserved list":        {Compaction{Before: "c", Anchor: "sum", Preserved: []string{"a", "gone", "c"}}, "sum a c d"},
		"a preserved segment":     {Compaction{Before: "c", Anchor: "sum", Head: "b", Tail: "c"}, "sum b c d"},
		"a segment with no head":  {Compaction{Before: "c", Anchor: "sum", Head: "gone", Tail: "c"}, "sum d"},
		"a missing anchor":        {Compaction{Before: "c", Anchor: "gone", Preserved: []string{"c"}}, "sum d"},
		"its predecessor is gone": {Compaction{Before: "gone"}, "sum d"},
	} {
		entries := []Entry{
			said("a", ""), said("b", "a"), said("c", "b"), aside("s", ""),
			compacted("x", tt.compaction), said("sum", "x"), said("d", "sum"),
		}
		if got := mainLineOf(entries, false); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
		if got := mainLineOf(entries, true); got != "a b c sum d" {
			t.Errorf("%s, in full: got %q", name, got)
		}
	}
}

func TestFullLineCrossesEveryCompactionButNoRewind(t *testing.T) {
	entries := []Entry{
		said("a", ""), said("rewound", "a"),
		compacted("x", Compaction{Before: "a"}), said("s1", "x"), said("b", "s1"),
		compacted("y", Compaction{Before: "b"}), said("s2", "y"),
	}
	for full, want := range map[bool]string{false: "s2", true: "a s1 b s2"} {
		if got := mainLineOf(entries, full); got != want {
			t.Errorf("full=%t: got %q, want %q", full, got, want)
		}
	}
}
