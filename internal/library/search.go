package library

import (
	"ccjump/internal/search"
	"ccjump/internal/session"
)

// DefaultLimit is how many rows a list has unless more are asked for.
const DefaultLimit = 40

// Scope is which part of the sessions is searched, and which part of the result is wanted.
type Scope struct {
	All           bool   // hidden and expired sessions too
	Dir           string // only those in this folder or below
	NoWorktrees   bool   // and not in its repository's other worktrees
	Offset, Limit int    // a limit of 0 is none
}

func (v *View) options(scope Scope) search.Options {
	options := search.Options{Now: v.Now(), Home: v.Settings.Home, All: scope.All, Offset: scope.Offset, Limit: scope.Limit}
	if scope.Dir != "" {
		options.Within = within(scope.Dir, !scope.NoWorktrees)
	}
	return options
}

// Sessions returns the sessions that match, best first.
func (v *View) Sessions(q *search.Query, scope Scope) ([]Entry, error) {
	hits, err := search.Sessions(v.index, v.cards, q, v.options(scope))
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(hits))
	for i, hit := range hits {
		if entries[i], err = v.entry(hit.Card); err != nil {
			return nil, err
		}
		entries[i].Snippet, entries[i].Corrected = hit.Snippet, hit.Corrected
	}
	return entries, nil
}

// Projects returns the projects that match, best first.
func (v *View) Projects(q *search.Query, scope Scope) ([]session.Project, error) {
	hits, err := search.Projects(v.index, v.cards, q, v.options(scope))
	if err != nil {
		return nil, err
	}
	projects := make([]session.Project, len(hits))
	for i, hit := range hits {
		latest, err := v.entry(hit.Latest) // a card's path is not the recorded bytes
		if err != nil {
			return nil, err
		}
		path := latest.Store.Agent.ProjectDir(latest.Cwd)
		projects[i] = session.Project{
			Name: latest.Project, Path: path, Missing: v.isMissing(path),
			SessionCount: hit.Sessions, LiveCount: hit.Live, LastActiveAt: latest.LastActiveAt,
		}
		if hit.Sessions > 0 {
			projects[i].LatestSession = latest.ID
		}
	}
	return projects, nil
}

// Completions offers values for the filter that the query ends in.
func (v *View) Completions(q *search.Query, limit int) ([]search.Completion, error) {
	return search.Completions(v.index, v.cards, q, v.options(Scope{}), limit)
}
