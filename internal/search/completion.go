package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ccjump/internal/index"
	"ccjump/internal/text"
)

// Completion is a value for the filter that a query ends in.
type Completion struct {
	Filter   string // as in "branch:main"
	Query    string // the whole query with the value filled in
	Sessions int    // that have the value
}

// Completions offers up to limit values, from the sessions that pass the query's other filters.
// It offers none when the query ends in something else, or the value is whole and has no rival.
func Completions(x *index.Index, cards []index.Card, q *Query, options Options, limit int) ([]Completion, error) {
	typing := q.typing
	if typing == nil {
		return nil, nil
	}
	others := Query{filters: slices.DeleteFunc(slices.Clone(q.filters), func(f filter) bool {
		return f.field == typing.field && f.value == typing.value
	})}
	options.All = options.All || typing.field.name == "is"
	r := &run{Options: options, index: x}
	if err := r.filter(cards, &others); err != nil {
		return nil, err
	}
	values, counts, err := r.values(typing)
	if err != nil || len(values) == 1 && text.Fold(values[0]) == typing.value {
		return nil, err
	}
	// When not all fit, those that would list nothing make room.
	for i := len(values) - 1; i >= 0 && len(values) > limit; i-- {
		if counts[values[i]] == 0 {
			values = slices.Delete(values, i, i+1)
		}
	}
	var completions []Completion
	for _, value := range values[:min(limit, len(values))] {
		completions = append(completions, Completion{
			Filter: typing.field.name + ":" + value, Query: typing.before + quoteValue(value) + " ", Sessions: counts[value],
		})
	}
	return completions, nil
}

// values lists a field's values that fit what has been typed: fixed ones in their order, others the latest first.
func (r *run) values(typing *unfinished) (values []string, counts map[string]int, err error) {
	counts = map[string]int{}
	latest, last := map[string]int64{}, map[string]*index.Card{}
	note := func(value string, card *index.Card) {
		if last[value] != card { // a session may change many files of one name
			counts[value]++
		}
		last[value] = card
		latest[value] = max(latest[value], card.Active)
	}
	switch field := typing.field; {
	case field.choices != nil:
		values = startingWith(field.choices, typing.value)
		for _, choice := range values {
			chosen := Query{filters: []filter{{field: field, value: choice}}}
			listed, passes := chosen.listed(false), field.test(choice, r.Now)
			for _, card := range r.cards {
				if listed(card) && passes(card) {
					counts[choice]++
				}
			}
		}
		return values, counts, nil
	case field.of != nil:
		for _, card := range r.cards {
			if value := field.of(card); value != "" && (typing.value == "" || contains(value, typing.value)) {
				note(value, card)
			}
		}
	case field.name == fileField:
		part := pathPart(typing.value)
		err = r.index.ChangedFiles(part, func(key int64, file string) {
			if row := r.rowOf(key); row >= 0 {
				note(shortestEnd(index.Canonical(file), part), r.cards[row])
			}
		})
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(latest[b], latest[a]), cmp.Compare(a, b))
	}), counts, err
}

// shortestEnd is a file's name, with as many of its folders as it takes to contain part.
func shortestEnd(file, part string) string {
	for at := len(file); at > 0; {
		at = strings.LastIndexByte(file[:at], '/')
		if contains(file[at+1:], part) {
			return file[at+1:]
		}
	}
	return file
}
