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
	r := resolver{running: running, cards: cards, details: details}
	// The newest process is the likeliest owner of the newest session.
	slices.SortStableFunc(running, func(a, b Process) int { return b.StartedAt.Compare(a.StartedAt) })
	for _, find := range [...]func(*Process) bool{r.byName, r.byDirectory} {
		for i := range running {
			if p := &running[i]; p.SessionID == "" && find(p) {
				p.IDMayLag = false
			}
		}
	}
	if err := r.followClears(); err != nil {
		return nil, err
	}
	running = slices.DeleteFunc(running, func(p Process) bool { return p.SessionID == "" })
	for i := range running {
		if err := r.inferState(&running[i]); err != nil {
			return nil, err
		}
	}
	return running, nil
}

type resolver struct {
	running []Process
	cards   []index.Card
	details func(*index.Card) (index.Details, error)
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

// activeBeside reports whether a session is in the process's directory and was used since it started.
func activeBeside(card *index.Card, p *Process) bool {
	return card.Store == p.Store && card.Active >= p.StartedAt.Add(-clockSlack).UnixMilli() && card.Cwd == index.Canonical(p.Cwd)
}

// claim gives the process the latest free session that fits.
func (r *resolver) claim(p *Process, fits func(*index.Card) bool) bool {
	var latest *index.Card
	for i := range r.cards {
		if card := &r.cards[i]; fits(card) && !r.held(card) && (latest == nil || card.Active > latest.Active) {
			latest = card
		}
	}
	if latest != nil {
		p.SessionID = latest.ID
	}
	return latest != nil
}

func (r *resolver) byName(p *Process) bool {
	name := index.Canonical(p.Name)
	named := func(card *index.Card) bool { return card.Store == p.Store && name != "" && card.Title == name }
	return r.claim(p, func(card *index.Card) bool { return named(card) && activeBeside(card, p) }) || r.claim(p, named)
}

func (r *resolver) byDirectory(p *Process) bool {
	return r.claim(p, func(card *index.Card) bool { return activeBeside(card, p) && !card.Has(index.Headless) })
}

// followClears hands each session that began with /clear to the process that most likely ran it:
// one of the same name, and then the one whose own session fell silent last before it began.
func (r *resolver) followClears() error {
	var successors []session.Session
	for i := range r.cards {
		card := &r.cards[i]
		if !slices.ContainsFunc(r.running, func(p Process) bool { return p.IDMayLag && activeBeside(card, &p) }) || r.held(card) {
			continue
		}
		details, err := r.details(card)
		if err != nil {
			return err
		}
		if details.AfterClear {
			successors = append(successors, details.Session)
		}
	}
	slices.SortFunc(successors, func(a, b session.Session) int { return a.CreatedAt.Compare(b.CreatedAt) })
	for _, next := range successors {
		var owner *Process
		var ownerSilent int64
		for i := range r.running {
			p := &r.running[i]
			silent, name := p.StartedAt.UnixMilli(), p.Name
			if card := r.cardOf(p); card != nil {
				if silent = max(silent, card.Active); card.Has(index.Named) {
					name = cmp.Or(name, card.Title)
				}
			}
			if !p.IDMayLag || index.Canonical(p.Cwd) != index.Canonical(next.Cwd) || silent > next.CreatedAt.UnixMilli() {
				continue
			}
			if name != "" && name == next.CustomTitle {
				silent = next.CreatedAt.UnixMilli() + 1
			}
			if owner == nil || silent > ownerSilent {
				owner, ownerSilent = p, silent
			}
		}
		if owner != nil {
			owner.SessionID = next.ID
		}
	}
	return nil
}

// inferState reads the state off the transcript's end, unless that is from before the process.
func (r *resolver) inferState(p *Process) error {
	if p.State != "" {
		return nil
	}
	p.State = session.Idle
	card := r.cardOf(p)
	if card == nil || card.Active < p.StartedAt.Add(-clockSlack).UnixMilli() {
		return nil
	}
	details, err := r.details(card)
	if p.State = cmp.Or(details.Leaves, p.State); p.State == session.Waiting {
		p.WaitingFor = "input needed"
	}
	return err
}
