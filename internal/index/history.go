package index

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ccjump/internal/agent"
	"ccjump/internal/jsonl"
)

// historyStep is how much of the history is read at a time, and all that a quick sync reads.
const historyStep = 128 << 10

func historyPath(store *agent.Store) string { return filepath.Join(store.Dir, store.Agent.History()) }

func historyStamp(store *agent.Store) (sum stamp, size int64) {
	if store.Agent.History() == "" {
		return 0, 0
	}
	info, err := os.Stat(historyPath(store))
	if err != nil {
		return 0, 0
	}
	return stampOf(info), info.Size()
}

func (s *survey) checkHistory() {
	now, _ := historyStamp(s.store)
	s.history = now != s.state.HistoryStamp
}

// prompted lists the sessions that the history newly names.
func (s *survey) prompted() []string {
	if !s.history {
		return nil
	}
	ahead := s.state.History
	entries, _, _ := readHistory(s.store, &ahead) // the sync proper reports a failure
	return slices.Collect(maps.Keys(entries))
}

func readHistory(store *agent.Store, c *cursor) (entries map[string][]agent.Entry, atEnd bool, err error) {
	entries = map[string][]agent.Entry{}
	atEnd, err = c.advance(historyPath(store), historyStep, func(line jsonl.Entry) {
		if id, entry := store.Agent.DecodeHistory(line.JSON); agent.IsID(id) && entry.IsPrompt() {
			id = strings.Clone(id)
			entries[id] = append(entries[id], entry)
		}
	})
	return entries, atEnd, err
}

// syncHistory reads one step of the history into one source for each session that it names.
// With onlyLatest it skips to the last step.
func (x *Index) syncHistory(s *survey, onlyLatest bool) (atEnd bool, err error) {
	now, size := historyStamp(s.store)
	if !s.state.History.continues(historyPath(s.store)) {
		s.state.History = cursor{}
		if err := x.removeHistory(s.store); err != nil {
			return false, err
		}
	}
	if onlyLatest {
		s.state.History.Offset = max(0, size-historyStep/2)
	}
	entries, atEnd, readErr := readHistory(s.store, &s.state.History)
	for _, id := range slices.Sorted(maps.Keys(entries)) {
		source, err := x.load(sighting{store: s.store, id: id})
		if err != nil {
			return false, err
		}
		for _, entry := range entries[id] {
			source.add(&entry, true)
		}
		source.flush()
		if err := x.write(source); err != nil {
			return false, err
		}
	}
	if s.report(readErr); atEnd || agent.Absent(readErr) {
		s.state.HistoryStamp = now
	}
	return atEnd || readErr != nil, nil
}

func (x *Index) removeHistory(store *agent.Store) error {
	var sources []known
	var k known
	err := x.each(`SELECT key, id FROM sources WHERE store = ? AND path = ''`, []any{storeKey(store)}, []any{&k.key, &k.id}, func() error {
		sources = append(sources, k)
		return nil
	})
	for _, k := range sources {
		err = cmp.Or(err, x.remove(store, k.id, k.key))
	}
	return err
}
