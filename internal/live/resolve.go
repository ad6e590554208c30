package live

import (
	"cmp"
	"slices"

	"ccjump/internal/index"
	"ccjump/internal/session"
)

// Resolve gives each process the session it holds now, where its record lags or names none, and
// a state where it reports none. It drops processes whose session cannot be told.
func Resolve(running []Process, cards []index.Card, details func(*index.Card) (index.Details, error)) ([]Process, error) {
	r := resolver{running: running, cards: cards, read: details}
	// The newest process has the fewest sessions to choose from, so it chooses first.
	slices.SortStableFunc(running, func(a, b Process) int { return b.StartedAt.Compare(a.StartedAt) })
	for _, fits := range [...]func(*index.Card, *Process) bool{namedBeside, named, r.begunBeside, usedBeside} { // surest first
		for i := range running {
			if p := &running[i]; p.SessionID == "" {
				r.claim(p, fits)
			}
		}
	}
	r.followClears()
	running = slices.DeleteFunc(running, func(p Process) bool { return p.SessionID == "" })
	for i := range running {
		r.inferState(&running[i])
	}
	return running, r.err
}

type resolver struct {
	running []Process
	cards   []index.Card
	read    func(*index.Card) (index.Details, error)
	err     error // the first from read
}

func (r *resolver) details(card *index.Card) index.Details {
	details, err := r.read(card)
	r.err = cmp.Or(r.err, err)
	return details
}

func (r *resolver) cardOf(p *Process) *index.Card {
	if at := slices.IndexFunc(r.cards, func(c index.Card) bool { return c.ID == p.SessionID }); at >= 0 {
		return &r.cards[at]
	}
	return nil
}

func (r *resolver) held(card *index.Card) bool {
	return slices.ContainsFunc(r.running, func(p Process) bool { return p.SessionID == card.ID })
}

// ranAt reports whether the process had started by a time in Unix milliseconds.
func (p *Process) ranAt(at int64) bool { return at >= p.StartedAt.Add(-clockSlack).UnixMilli() }

// claim gives the process the latest free session that fits.
func (r *resolver) claim(p *Process, fits func(*index.Card, *Process) bool) {
	var latest *index.Card
	for i := range r.cards {
		if card := &r.cards[i]; fits(card, p) && !r.held(card) && (latest == nil || card.Active > latest.Active) {
			latest = card
		}
	}
	if latest != nil {
		p.SessionID, p.IDMayLag = latest.ID, false
	}
}

// activeBeside reports whether a session is in the process's directory and was used since it started.
func activeBeside(card *index.Card, p *Process) bool {
	return card.Store == p.Store && p.ranAt(card.Active) && card.Cwd == index.Canonical(p.Cwd)
}

func named(card *index.Card, p *Process) bool {
	return card.Store == p.Store && p.Name != "" && card.Title == index.Canonical(p.Name)
}

func namedBeside(card *index.Card, p *Process) bool { return named(card, p) && activeBeside(card, p) }

// usedBeside keeps a script from taking a person's session, and a person from taking a script's.
func usedBeside(card *index.Card, p *Process) bool {
	return activeBeside(card, p) && card.Has(index.Headless) != p.InTerminal
}

func (r *resolver) begunBeside(card *index.Card, p *Process) bool {
	return usedBeside(card, p) && p.ranAt(r.details(card).Session.CreatedAt.UnixMilli())
}

// followClears hands each session that began with /clear, in turn, to the process that ran it.
func (r *resolver) followClears() {
	type successor struct {
		card  *index.Card
		began int64
	}
	var successors []successor
	for i := range r.cards {
		card := &r.cards[i]
		if !slices.ContainsFunc(r.running, func(p Process) bool { return p.IDMayLag && activeBeside(card, &p) }) || r.held(card) {
			continue
		}
		if details := r.details(card); details.AfterClear {
			successors = append(successors, successor{card, details.Session.CreatedAt.UnixMilli()})
		}
	}
	slices.SortFunc(successors, func(a, b successor) int { return cmp.Compare(a.began, b.began) })
	for _, next := range successors {
		if p := r.clearedInto(next.card, next.began); p != nil {
			p.SessionID = next.card.ID
		}
	}
}

// clearedInto picks a process of the same name, which /clear hands on, and otherwise the one
// whose own session fell silent last before the next began.
func (r *resolver) clearedInto(next *index.Card, began int64) (owner *Process) {
	var ownerSilent int64
	for i := range r.running {
		p := &r.running[i]
		silent, name := p.StartedAt.UnixMilli(), index.Canonical(p.Name)
		if card := r.cardOf(p); card != nil {
			if silent = max(silent, card.Active); card.Has(index.Named) {
				name = cmp.Or(name, card.Title)
			}
		}
		if !p.IDMayLag || !activeBeside(next, p) || silent > began {
			continue
		}
		if next.Has(index.Named) && name == next.Title {
			silent += began // ahead of every process of another name
		}
		if owner == nil || silent > ownerSilent {
			owner, ownerSilent = p, silent
		}
	}
	return owner
}

// inferState reads the state off the transcript's end, unless that is from before the process.
func (r *resolver) inferState(p *Process) {
	if p.State != "" {
		return
	}
	p.State = session.Idle
	if card := r.cardOf(p); card != nil && p.ranAt(card.Active) {
		p.State = cmp.Or(r.details(card).Leaves, p.State)
	}
	if p.State == session.Waiting {
		p.WaitingFor = "input needed"
	}
}
