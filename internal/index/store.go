package index

import (
	"fmt"
	"time"

	"ccjump/internal/agent"
	"ccjump/internal/jsonl"
	"ccjump/internal/text"
)

// storeState is what the index remembers of a store as a whole.
type storeState struct {
	SyncedAt     time.Time        // when the last finished full sync began
	Folders      map[string]stamp // of folders whose transcripts have all been read
	History      cursor
	HistoryStamp stamp
	Done, Total  int64 // bytes, while a full sync runs
	Purged       bool  // removed text still has terms in the index
}

func storeKey(store *agent.Store) int64 { return hash(store.Agent.Name() + "\x00" + store.Dir) }

func (x *Index) stateOf(store *agent.Store) (storeState, error) {
	var column []byte
	var state storeState
	if err := x.get(`SELECT state FROM stores WHERE store = ?`, []any{storeKey(store)}, &column); err != nil {
		return state, err
	}
	err := decode(column, &state)
	return state, err
}

func (x *Index) saveState(store *agent.Store, state *storeState) error {
	return x.exec(`INSERT OR REPLACE INTO stores VALUES (?, ?)`, storeKey(store), encode(state))
}

// Skipped counts the lines of one file that could not be read.
type Skipped struct {
	Path              string
	Damaged, Oversize int
}

// Lines says how many were skipped, and why.
func (s Skipped) Lines() (lines string) {
	if s.Damaged > 0 {
		lines = text.Count(s.Damaged, "damaged line")
	}
	if s.Oversize > 0 {
		lines = text.Join(" and ", lines, fmt.Sprintf("%s over %d MiB", text.Count(s.Oversize, "line"), jsonl.MaxLine>>20))
	}
	return lines
}

// Skipped lists the files in which lines were passed over.
func (x *Index) Skipped() ([]Skipped, error) {
	var skipped []Skipped
	for _, store := range x.stores {
		note := func(path string, c *cursor) {
			if c.Damaged+c.Oversize > 0 {
				skipped = append(skipped, Skipped{store.Dir + "/" + path, c.Damaged, c.Oversize})
			}
		}
		state, err := x.stateOf(store)
		if err != nil {
			return nil, err
		}
		note(store.Agent.History(), &state.History)
		var column []byte
		const query = `SELECT progress FROM sources JOIN details USING (key)
			WHERE store = ? AND (instr(progress, '"damaged":') OR instr(progress, '"oversize":')) ORDER BY path`
		err = x.each(query, []any{storeKey(store)}, []any{&column}, func() error {
			var p progress
			err := decode(column, &p)
			for path, c := range p.Cursors {
				note(path, c)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return skipped, nil
}
