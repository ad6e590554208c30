package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// shelf names the cards of one store whose ids start with the same character. They are stored
// together, one to a line in order of id, because a row costs more to fetch than to parse.
type shelf struct {
	store   int64
	initial string
}

// elections are the cards that changed since the last commit, by id. An empty one is gone.
type elections map[shelf]map[string]string

func (e elections) add(store int64, id, card string) {
	at := shelf{store, id[:1]}
	if e[at] == nil {
		e[at] = map[string]string{}
	}
	e[at][id] = card
}

func (x *Index) writeShelves() error {
	defer clear(x.elections)
	for at, changed := range x.elections {
		var stored string
		if err := x.get(`SELECT cards FROM shelves WHERE store = ? AND initial = ?`, []any{at.store, at.initial}, &stored); err != nil {
			return err
		}
		cards := slices.Collect(maps.Values(changed))
		for card := range strings.Lines(stored) {
			id, _, _ := strings.Cut(card, "\t")
			if _, replaced := changed[id]; !replaced {
				cards = append(cards, card)
			}
		}
		slices.Sort(cards)
		if err := x.exec(`INSERT OR REPLACE INTO shelves VALUES (?, ?, ?)`, at.store, at.initial, strings.Join(cards, "")); err != nil {
			return err
		}
	}
	return nil
}

// Cards returns every session's card, store by store and then by id, with room for spare more.
func (x *Index) Cards(spare int) ([]Card, error) {
	shelves, total := make([][]string, len(x.stores)), spare
	var stored string
	for i, store := range x.stores {
		err := x.each(`SELECT cards FROM shelves WHERE store = ? ORDER BY initial`, []any{storeKey(store)}, []any{&stored}, func() error {
			shelves[i], total = append(shelves[i], stored), total+strings.Count(stored, "\n")
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	cards := make([]Card, 0, total)
	var err error
	for i, store := range x.stores {
		for _, stored := range shelves[i] {
			for line := range strings.Lines(stored) {
				cards = append(cards, Card{Store: store})
				err = cmp.Or(err, cards[len(cards)-1].unpack(line))
			}
		}
	}
	return cards, err
}
