package index

import (
	"cmp"
	"maps"
	"slices"
)

// backlog holds the terms of the chunks written lately, until the next commit at most. FTS5 writes a segment, and
// later merges it, whenever a row comes out of order; sorted, they all make one.
type backlog map[Chunk]backlogged

// maxBacklog is in chunks. A longer backlog would outgrow the processor's cache, and stall the readers.
const maxBacklog = 600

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

// setMerging says whether FTS5 merges segments as it writes. That is waste when all are about to be merged.
func (x *Index) setMerging(on bool) error {
	segments := 0
	if on {
		segments = 4
	}
	return x.exec(`INSERT INTO terms (terms, rank) VALUES ('automerge', ?)`, segments)
}
