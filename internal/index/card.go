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

// Details is all that is known of a session from its files.
type Details struct {
	Session  session.Session
	Relative string    `json:",omitempty"` // the transcript's path in its store
	KeptOnly bool      `json:",omitempty"` // the agent has deleted it, and the user's copy was read
	Modified time.Time `json:",omitzero"`

	Leaves     session.State `json:",omitempty"` // what the transcript's end suggests it is doing
	AfterClear bool          `json:",omitempty"`
}

// Canonical gives text the form it has on cards and in chunks.
func Canonical(s string) string { return text.Compose(text.Flatten(s)) }

// maxKey lets callers index a slice by key. Keys are never reused, and a rebuild starts them again.
const maxKey = 1 << 22

// A stored card is its fields joined by tabs, which Canonical text never holds.
func packCard(key int64, s *session.Session, traits Traits) string {
	return fmt.Sprintf("%d\t%d\t%d\t%s\t%s\t%s\t%s\t%s\t%s", key, milliseconds(s.LastActiveAt), traits, s.ID,
		Canonical(s.Title), Canonical(s.Cwd), Canonical(s.Branch), Canonical(s.Tag), Canonical(s.PRURL))
}

func (c *Card) unpack(packed string) error {
	var key, active, traits string
	for _, field := range [...]*string{&key, &active, &traits, &c.ID, &c.Title, &c.Cwd, &c.Branch, &c.Tag, &c.PR} {
		end := strings.IndexByte(packed, '\t')
		if end < 0 {
			*field, packed = packed, ""
		} else {
			*field, packed = packed[:end], packed[end+1:]
		}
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

// Cards returns every session's card, store by store and then by id, with room for spare more.
func (x *Index) Cards(spare int) ([]Card, error) {
	packs, total := make([]string, len(x.stores)), spare
	for i, store := range x.stores {
		// One string, because a row costs more to fetch than to parse.
		const query = `SELECT coalesce(group_concat(card, char(10)), '') FROM cards WHERE store = ?`
		if err := x.get(query, []any{storeKey(store)}, &packs[i]); err != nil {
			return nil, err
		}
		total += strings.Count(packs[i], "\n") + 1
	}
	cards := make([]Card, 0, total)
	for i, pack := range packs {
		for line := range strings.Lines(pack) {
			cards = append(cards, Card{Store: x.stores[i]})
			if err := cards[len(cards)-1].unpack(strings.TrimSuffix(line, "\n")); err != nil {
				return nil, err
			}
		}
	}
	return cards, nil
}

// Details returns the rest of what is known of a card's session.
func (x *Index) Details(card *Card) (Details, error) {
	var column []byte
	var details Details
	if err := x.get(`SELECT details FROM details WHERE key = ?`, []any{card.Key}, &column); err != nil {
		return details, err
	}
	if column == nil {
		return details, errDamaged
	}
	err := decode(column, &details)
	return details, err
}
