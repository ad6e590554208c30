package library

import (
	"slices"

	"ccjump/internal/index"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Count is how many sessions have any of traits.
func (v *View) Count(traits index.Traits) (count int) {
	for i := range v.cards {
		if v.cards[i].Has(traits) {
			count++
		}
	}
	return count
}

// CountIn is how many sessions are in any of states.
func (v *View) CountIn(states ...session.State) (count int) {
	for i := range v.cards {
		if slices.Contains(states, v.cards[i].State) {
			count++
		}
	}
	return count
}

// Len is how many sessions there are, hidden and expired ones included.
func (v *View) Len() int { return len(v.cards) }

// Advice is what to tell a user who has no sessions.
func (v *View) Advice() string {
	return "No sessions in " + text.Tilde(v.Main.Dir, v.Settings.Home) + " yet. Run claude in a project, or set claude_dir if they are elsewhere."
}

// Empty reports whether there are no sessions at all.
func (v *View) Empty() bool { return len(v.cards) == 0 }
