package index

import (
	"strconv"
	"strings"

	"ccjump/internal/text"
)

// Chunks lists, in order, the chunks that may hold any of the folded texts: those in which some
// word starts with each of its words. A word of one byte with no sign beside it is passed over.
func (x *Index) Chunks(folded ...string) ([]Chunk, error) {
	var choices string
	for _, choice := range folded {
		choices = text.Join(" OR ", choices, expression(choice, false))
	}
	return x.match(choices)
}

// ChunksWithWords is Chunks for whole words.
func (x *Index) ChunksWithWords(folded string) ([]Chunk, error) {
	return x.match(expression(folded, true))
}

func (x *Index) match(expression string) ([]Chunk, error) {
	if expression == "" {
		return nil, nil
	}
	var list string
	err := x.get(`SELECT coalesce(group_concat(rowid), '') FROM terms WHERE terms MATCH ?`, []any{expression}, &list)
	if err != nil || list == "" {
		return nil, err
	}
	chunks := make([]Chunk, 0, strings.Count(list, ",")+1)
	for id := range strings.SplitSeq(list, ",") {
		chunk, _ := strconv.Atoi(id)
		chunks = append(chunks, Chunk(chunk))
	}
	return chunks, nil
}

// NextTerm returns the first indexed term that is not less than from, or "" after the last.
func (x *Index) NextTerm(from string) (string, error) {
	var term string
	err := x.get(`SELECT term FROM vocabulary WHERE term >= ? LIMIT 1`, []any{from}, &term)
	return term, err
}

// ChangedFiles visits every path that a session's edit tools touched and that contains folded.
func (x *Index) ChangedFiles(folded string, visit func(key int64, path string)) error {
	// lower knows ASCII only, so paths with other letters are all left for Fold to judge.
	const query = `SELECT key, path FROM changed WHERE instr(lower(path), ?) OR length(path) != octet_length(path)`
	var key int64
	var path string
	return x.each(query, []any{folded}, []any{&key, &path}, func() error {
		if strings.Contains(text.Fold(path), folded) {
			visit(key, path)
		}
		return nil
	})
}

// FilesOf lists the paths that a session's edit tools touched.
func (x *Index) FilesOf(card *Card) ([]string, error) {
	var paths []string
	var path string
	err := x.each(`SELECT path FROM changed WHERE key = ?`, []any{card.Key}, []any{&path}, func() error {
		paths = append(paths, path)
		return nil
	})
	return paths, err
}
