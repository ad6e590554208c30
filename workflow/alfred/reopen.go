package alfred

import (
	"slices"
	"strings"

	"ccjump/internal/action"
	"ccjump/internal/index"
	"ccjump/internal/search"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// withReopening adds the offer to reopen interrupted sessions. It leads to their list first,
// because a closed tab and /exit look alike.
func (k *keystroke) withReopening(items []Item) []Item {
	count, list := k.Count(index.Interrupted), search.FilterQuery("is", "interrupted")
	sessions := text.Count(count, "session")
	switch input := strings.TrimSpace(k.input); {
	case count == 0:
	case input == "":
		offer := notice("action", "Reopen "+sessions+"…", "They were running before a restart, or ended together")
		offer.UID, offer.Autocomplete = "interrupted", list
		return slices.Insert(items, min(k.CountIn(session.Waiting), len(items)), offer)
	case input == strings.TrimSpace(list):
		return slices.Concat(
			[]Item{{UID: "reopen", Title: "Reopen " + sessions, Icon: icon("action"), Modifier: does(action.Reopen, "all", "Each of these, in a tab of its own")}},
			items,
			[]Item{{UID: "dismiss", Title: "Dismiss", Icon: icon("action"), Modifier: does(action.Dismiss, "all", "Stop offering to reopen them")}})
	}
	return items
}
