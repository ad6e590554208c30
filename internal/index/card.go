package index

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"ccjump/internal/agent"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Card is the little that is loaded for every session on every keystroke. Its text is Canonical.
type Card struct {
	Key                             int64
	Store                           *agent.Store
	ID, Title, Cwd, Branch, Tag, PR string
	Active                          int64 // the last message's time, in Unix milliseconds
	Traits                          Traits
	State                           session.State // for the caller to fill in
}

// Traits is a set of facts about a session.
type Traits uint16

// The traits. Pinned and those after it are for the caller to add.
const (
	Named       Traits = 1 << iota
	Headless           // no person sent it a prompt
	OneShot            // headless, with one prompt
	Hidden             // archived through the agent, or by the caller
	HistoryOnly        // no transcript of it has been read
	Pinned
	Kept
	Interrupted // it can be reopened
)

// Has reports whether the card has any of traits.
func (c *Card) Has(traits Traits) bool { return c.Traits&traits != 0 }

// ProjectDir is the folder of the project that the session belongs to.
func (c *Card) ProjectDir() string { return c.Store.Agent.ProjectDir(c.Cwd) }

// Canonical gives text the form it has on cards and in chunks.
func Canonical(s string) string { return text.Compose(text.Flatten(s)) }

// maxKey lets callers index a slice by key. Keys are never reused, and a rebuild starts them again.
const maxKey = 1 << 22

// A stored card is a line of its fields, each ended by a tab, which Canonical text never holds.
// The id comes first, so that the lines sort by it.
func packCard(key int64, s *session.Session, traits Traits) string {
	return fmt.Sprintf("%s\t%d\t%d\t%d\t%s\t%s\t%s\t%s\t%s\t\n", s.ID, key, milliseconds(s.LastActiveAt), traits,
		Canonical(s.Title), Canonical(s.Cwd), Canonical(s.Branch), Canonical(s.Tag), Canonical(s.PRURL))
}

func (c *Card) unpack(packed string) error {
	var key, active, traits string
	for _, field := range [...]*string{&c.ID, &key, &active, &traits, &c.Title, &c.Cwd, &c.Branch, &c.Tag, &c.PR} {
		end := strings.IndexByte(packed, '\t')
		if end < 0 {
			return errDamaged
		}
		*field, packed = packed[:end], packed[end+1:]
	}
	number := func(s string) int64 {
		n, _ := strconv.Atoi(s)
		return int64(n)
	}
	c.Key, c.Active, c.Traits = number(key), number(active), Traits(number(traits))
	if c.Key <= 0 || c.Key > maxKey || len(c.ID) != 36 {
		return errDamaged
	}
	return nil
}

func milliseconds(t time.Time) int64 { return max(0, t.UnixMilli()) }
