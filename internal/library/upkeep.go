package library

import (
	"slices"

	"ccjump/internal/index"
	"ccjump/internal/keep"
)

// upkeep follows a full sync: it records which sessions run and refreshes the kept copies.
func (v *View) upkeep() (problems []error) {
	if v.rollChanged {
		problems = append(problems, v.Vault.UpdateRoll(v.callRoll))
	}
	entries, err := v.entries(func(card *index.Card) bool {
		return card.Has(index.Kept) || v.Settings.KeepAll && !card.Has(index.HistoryOnly) && !v.marks.Forgotten.Has(card.ID)
	})
	problems = append(problems, err)
	var added []string
	for _, e := range entries {
		if e.KeptOnly {
			continue
		}
		err := v.Vault.Follow(e.Store, e.Relative)
		problems = append(problems, err)
		if err == nil && !e.Kept {
			added = append(added, e.ID)
		}
	}
	if len(added) > 0 {
		v.eachCard(added, func(card *index.Card) { card.Traits |= index.Kept })
		problems = append(problems, v.Vault.Mark(func(marks *keep.Marks) {
			for _, id := range added {
				marks.Kept.Put(id, !marks.Forgotten.Has(id))
			}
		}))
	}
	return slices.DeleteFunc(problems, func(err error) bool { return err == nil })
}
