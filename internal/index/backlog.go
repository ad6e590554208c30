package index

import (
	"cmp"
	"maps"
	"slices"
)

// backlog holds the terms of the chunks written since the last commit. FTS5 writes a segment, and
// later merges it, whenever a row comes out of order; sorted, they all make one.
type backlog map[Chunk]backlogged

type backlogged struct {
	terms    string
	replaces bool // the terms table has an earlier form of the chunk
}

func (b backlog) add(id Chunk, chunk packed) {
	if earlier, ok := b[id]; ok {
		chunk.replaces = earlier.replaces
	}
	b[id] = backlogged{chunk.terms, chunk.replaces}
}

// drop forgets the chunks of a source that is being removed.
func (b backlog) drop(key int64) {
	maps.DeleteFunc(b, func(id Chunk, _ backlogged) bool { return id.Key() == key })
}

func (x *Index) writeBacklog() (err error) {
	defer clear(x.backlog)
	ids := slices.Sorted(maps.Keys(x.backlog))
	for _, id := range ids {
		if x.backlog[id].replaces {
			err = cmp.Or(err, x.exec(`DELETE FROM terms WHERE rowid = ?`, int64(id)))
		}
	}
	for _, id := range ids {
		err = cmp.Or(err, x.exec(`INSERT INTO terms (rowid, term) VALUES (?, ?)`, int64(id), x.backlog[id].terms))
	}
	return err
}
