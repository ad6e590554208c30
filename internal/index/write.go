package index

import (
	"cmp"

	"ccjump/internal/agent"
)

// load returns a source as far as it has been read, or from its start if its files were replaced.
func (x *Index) load(seen sighting) (*source, error) {
	s := newSource(seen)
	var column []byte
	const query = `SELECT key, progress FROM sources JOIN details USING (key) WHERE store = ? AND id = ? AND path = ?`
	if err := x.get(query, []any{storeKey(s.store), s.id, s.path}, &s.key, &column); err != nil || s.key == 0 {
		return s, err
	}
	if err := decode(column, &s.progress); err != nil {
		return nil, err
	}
	if !s.intact() {
		return newSource(seen), x.remove(s.store, s.id, s.key)
	}
	for kind, serial := range s.Serials {
		lines, err := x.Text(chunkID(s.key, Kind(kind), serial))
		if err != nil {
			return nil, err
		}
		s.packers[kind] = packer{serial: serial, open: []byte(lines), stored: lines != ""}
	}
	return s, nil
}

// write stores what has been read of a source since the last write.
func (x *Index) write(s *source) error {
	if s.key == 0 {
		if err := cmp.Or(
			x.exec(`INSERT INTO sources VALUES (NULL, ?, ?, ?, 0, 0, 0, 0, '')`, storeKey(s.store), s.id, s.path),
			x.get(`SELECT last_insert_rowid()`, nil, &s.key),
		); err != nil {
			return err
		}
	}
	if err := cmp.Or(x.writeChunks(s), x.writeBills(s), x.writeChanged(s)); err != nil {
		return err
	}
	var finishedAt stamp
	if s.finished && s.err == nil {
		finishedAt = s.stamp
	}
	details, traits := s.details()
	return cmp.Or(
		x.exec(`UPDATE sources SET stamp = ?, read = ?, active = ?, standing = ?, card = ? WHERE key = ?`,
			int64(finishedAt), s.bytesRead(), milliseconds(s.Digest.LastActiveAt), int(s.standing()), packCard(s.key, &details.Session, traits), s.key),
		x.exec(`INSERT OR REPLACE INTO details VALUES (?, ?, ?)`, s.key, details.pack(), encode(s.progress)),
		x.elect(s.store, s.id),
	)
}

func (x *Index) writeChunks(s *source) error {
	for kind := range kinds {
		for _, chunk := range s.packers[kind].ready {
			id := chunkID(s.key, kind, chunk.serial)
			if err := x.exec(`INSERT OR REPLACE INTO chunks VALUES (?, ?)`, int64(id), chunk.text); err != nil {
				return err
			}
			x.backlog.add(id, chunk)
		}
		s.packers[kind].ready = nil
	}
	if len(x.backlog) < maxBacklog {
		return nil
	}
	return x.writeBacklog()
}

func (x *Index) writeChanged(s *source) error {
	for path := range s.changed {
		if err := x.exec(`INSERT OR IGNORE INTO changed VALUES (?, ?)`, s.key, Canonical(path)); err != nil {
			return err
		}
	}
	clear(s.changed)
	return nil
}

// elect gives the card of an id to its best source: a transcript if there is one, and of those
// the one with the latest message.
func (x *Index) elect(store *agent.Store, id string) error {
	const best = `SELECT card FROM sources INDEXED BY sources_by_id WHERE store = ? AND id = ? AND standing > 0
		ORDER BY path = '', active DESC, standing DESC, read DESC, path LIMIT 1`
	var card string
	err := x.get(best, []any{storeKey(store), id}, &card)
	x.elections.add(storeKey(store), id, card)
	return err
}

// remove forgets a source and all its text.
func (x *Index) remove(store *agent.Store, id string, key int64) error {
	x.purged = true
	x.backlog.drop(key)
	first, last := int64(chunkID(key, 0, 0)), int64(chunkID(key+1, 0, 0))-1
	return cmp.Or(
		x.exec(`DELETE FROM terms WHERE rowid IN (SELECT id FROM chunks WHERE id BETWEEN ? AND ?)`, first, last),
		x.exec(`DELETE FROM chunks WHERE id BETWEEN ? AND ?`, first, last),
		x.exec(`DELETE FROM usage WHERE key = ?`, key),
		x.exec(`DELETE FROM changed WHERE key = ?`, key),
		x.exec(`DELETE FROM details WHERE key = ?`, key),
		x.exec(`DELETE FROM sources WHERE key = ?`, key),
		x.elect(store, id),
	)
}
