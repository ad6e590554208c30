package search

import (
	"path"

	"ccjump/internal/index"
	"ccjump/internal/session"
)

// ProjectHit is a project that matched.
type ProjectHit struct {
	Latest         *index.Card // its most recent session, one that can be opened if there is any
	Sessions, Live int
}

// Projects groups the sessions that pass the query's filters by folder, and returns the projects
// whose name or path has its words: the best first, or without words the latest.
func Projects(x *index.Index, cards []index.Card, q *Query, options Options) ([]ProjectHit, error) {
	r := &run{Options: options, index: x}
	r.All = true // a project outlives its transcripts
	if err := r.filter(cards, q); err != nil {
		return nil, err
	}
	var projects []ProjectHit
	numbers := map[string]int{}
	for _, card := range r.cards {
		if card.Cwd == "" || card.Has(index.Hidden) && !options.All {
			continue
		}
		number, ok := numbers[card.ProjectDir()]
		if !ok {
			number = len(projects)
			numbers[card.ProjectDir()] = number
			projects = append(projects, ProjectHit{Latest: card})
		}
		projects[number].add(card)
	}

	// A project is searched as a card that has nothing but a name and a path.
	standIns := make([]index.Card, len(projects))
	for dir, number := range numbers {
		latest := projects[number].Latest
		standIns[number] = index.Card{Key: int64(number), Store: latest.Store, Title: path.Base(dir), Cwd: dir, Active: latest.Active}
	}
	options.Within = nil
	hits, err := Sessions(nil, standIns, &Query{terms: q.terms}, options)
	found := make([]ProjectHit, len(hits))
	for i, hit := range hits {
		found[i] = projects[hit.Card.Key]
	}
	return found, err
}

func (p *ProjectHit) add(card *index.Card) {
	expired, latestExpired := card.State == session.Expired, p.Latest.State == session.Expired
	if !expired {
		p.Sessions++
	}
	if card.State.Live() {
		p.Live++
	}
	if expired == latestExpired && byActivity(card, p.Latest) < 0 || latestExpired && !expired {
		p.Latest = card
	}
}
