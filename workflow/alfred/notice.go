package alfred

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ccjump/internal/action"
	"ccjump/internal/index"
	"ccjump/internal/library"
	"ccjump/internal/search"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

func (k *keystroke) indexNotices() (items []Item) {
	if k.Behind {
		title := "Indexing…"
		if k.Total > 0 {
			title = fmt.Sprintf("Indexing… %d%%", 100*k.Done/k.Total)
		}
		items = append(items, notice("info", title, "The newest sessions come first; the list fills in by itself"))
	}
	if len(k.Problems) > 0 {
		items = append(items, warning(text.Count(len(k.Problems), "problem")+" with your files; “ccjump doctor” has remedies", k.Problems[0]))
	}
	return items
}

func (k *keystroke) nothingFound(noun string) []Item {
	switch {
	case k.Behind:
		return nil // too early to say
	case k.Empty():
		return []Item{notice("info", "No sessions yet", k.Advice())}
	}
	return []Item{notice("info", "No "+noun+" matches", cmp.Or(k.query.Hint, "Try fewer or other words"))}
}

// unlisted offers the hidden and expired sessions that match.
func (k *keystroke) unlisted() (items []Item, err error) {
	entries, err := k.Sessions(k.query, library.Scope{All: true, Limit: library.DefaultLimit})
	for _, quality := range []string{"hidden", "expired"} {
		if slices.ContainsFunc(entries, func(e library.Entry) bool {
			return e.Hidden && quality == "hidden" || !e.Hidden && string(e.State) == quality
		}) {
			item := notice("filter", "Show the "+quality+" sessions that match", "")
			item.Autocomplete = search.FilterQuery("is", quality) + k.input
			items = append(items, item)
		}
	}
	return items, err
}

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
