package alfred

import (
	"cmp"
	"fmt"
	"slices"

	"ccjump/internal/library"
	"ccjump/internal/search"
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
		if slices.ContainsFunc(entries, func(e library.Entry) bool { return whyUnlisted(&e) == quality }) {
			item := notice("filter", "Show the "+quality+" sessions that match", "")
			item.Autocomplete = search.FilterQuery("is", quality) + k.input
			items = append(items, item)
		}
	}
	return items, err
}

func whyUnlisted(e *library.Entry) string {
	if e.Hidden {
		return "hidden"
	}
	return string(e.State)
}
