package library

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"ccjump/internal/agent"
	"ccjump/internal/index"
	"ccjump/internal/keep"
	"ccjump/internal/live"
	"ccjump/internal/session"
)

// View is the sessions at one moment. It is valid during the call of Read that made it.
type View struct {
	*Library
	index.Status
	// Refreshing says that a detached process is checking for changes, so another look may differ.
	Refreshing bool

	index   *index.Index
	cards   []index.Card // in order of id
	indexed int          // how many of them came from the index
	running []live.Process
	marks   keep.Marks
	roll    keep.Roll

	rollChanged, wantsPreviews bool
	neglected                  []error // what upkeep could not do
	retentions                 map[*agent.Store]time.Duration
	missing                    map[string]bool
}

func (l *Library) newView(x *index.Index, status index.Status, running []live.Process) (v *View, err error) {
	v = &View{Library: l, Status: status, index: x, retentions: map[*agent.Store]time.Duration{}, missing: map[string]bool{}}
	if err := x.Freeze(); err != nil {
		return nil, err
	}
	if v.cards, err = x.Cards(len(running)); err != nil {
		return nil, err
	}
	v.indexed = len(v.cards)
	v.mergeStores()
	if v.running, err = live.Resolve(slices.Clone(running), v.cards, x.Details); err != nil {
		return nil, err
	}
	v.addStates()
	v.addMarks()
	v.addInterrupted()
	v.Problems = append(v.Problems, l.missingStores()...)
	return v, nil
}

// mergeStores puts the cards in order. Of a session that is in two stores, the later copy stands.
func (v *View) mergeStores() {
	if len(v.cards) == 0 || v.cards[0].Store == v.cards[len(v.cards)-1].Store {
		return
	}
	slices.SortFunc(v.cards, func(a, b index.Card) int {
		if order := strings.Compare(a.ID, b.ID); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Traits&index.HistoryOnly, b.Traits&index.HistoryOnly), cmp.Compare(b.Active, a.Active),
			cmp.Compare(a.Store.Dir, b.Store.Dir))
	})
	v.cards = slices.CompactFunc(v.cards, func(a, b index.Card) bool { return a.ID == b.ID })
}

func (v *View) position(id string) (int, bool) {
	return slices.BinarySearchFunc(v.cards, id, func(c index.Card, id string) int { return strings.Compare(c.ID, id) })
}

func (v *View) addStates() {
	synced := v.SyncedAt.UnixMilli()
	for i := range v.cards {
		card := &v.cards[i]
		card.State = session.Closed
		// While the index is behind, the transcript may just not have been read yet.
		if card.Has(index.HistoryOnly) && (!v.Behind || card.Active < synced) {
			card.State = session.Expired
		}
	}
	// Where two processes hold one session, the one that needs the user speaks for it.
	rank := []session.State{session.Waiting, session.Working, session.Idle}
	slices.SortStableFunc(v.running, func(a, b live.Process) int { return slices.Index(rank, a.State) - slices.Index(rank, b.State) })
	for _, p := range slices.Backward(v.running) {
		at, found := v.position(p.SessionID)
		if !found {
			v.cards = slices.Insert(v.cards, at, index.Card{
				Store: p.Store, ID: p.SessionID, Title: "New session", Cwd: index.Canonical(p.Cwd),
				Active: max(0, p.StartedAt.UnixMilli()), Traits: index.HistoryOnly,
			})
		}
		card := &v.cards[at]
		card.State = p.State
		if card.Has(index.HistoryOnly) && p.Name != "" {
			card.Title = index.Canonical(p.Name)
			card.Traits |= index.Named
		}
	}
}

func (v *View) addMarks() {
	var err error
	if v.marks, err = v.Vault.Marks(); err != nil {
		v.Problems = append(v.Problems, err)
	}
	v.eachCard(v.marks.Visible, func(card *index.Card) { card.Traits &^= index.Hidden })
	v.eachCard(v.marks.Hidden, func(card *index.Card) { card.Traits |= index.Hidden })
	v.eachCard(v.marks.Pinned, func(card *index.Card) { card.Traits |= index.Pinned })
	v.eachCard(v.marks.Kept, func(card *index.Card) {
		if !card.Has(index.HistoryOnly) {
			card.Traits |= index.Kept
		}
	})
}

func (v *View) eachCard(ids []string, visit func(*index.Card)) {
	for _, id := range ids {
		if at, found := v.position(id); found {
			visit(&v.cards[at])
		}
	}
}

// Skipped lists the files in which lines were passed over.
func (v *View) Skipped() ([]index.Skipped, error) { return v.index.Skipped() }
