package index

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ccjump/internal/agent"
)

// sighting is a transcript and its companions as the file system described them.
type sighting struct {
	store       *agent.Store
	id          string
	root        string    // the store's Dir, or its KeptDir where only the copy is left
	path        string    // relative to root
	transcripts []sighted // its own, then those of the subagents
	modified    time.Time
	stamp       stamp
	unread      int64 // bytes
}

// sighted is one transcript file.
type sighted struct {
	path  string // relative to the root
	size  int64
	stamp stamp
}

func (s *sighting) transcript() string { return filepath.Join(s.root, s.path) }

func roots(store *agent.Store) []string {
	if store.KeptDir == "" {
		return []string{store.Dir}
	}
	return []string{store.Dir, store.KeptDir}
}

// sight looks at the transcript at path, or failing that at its kept copy.
func sight(store *agent.Store, path string) (seen sighting, err error) {
	seen = sighting{store: store, id: agent.ID(path), path: path}
	var info os.FileInfo
	for _, seen.root = range roots(store) {
		if info, err = os.Stat(seen.transcript()); !agent.Absent(err) {
			break
		}
	}
	if err != nil {
		return seen, err
	}
	if !info.Mode().IsRegular() {
		return seen, fmt.Errorf("%s is not a regular file", seen.transcript())
	}
	seen.modified = info.ModTime()
	seen.addTranscript(path, info)
	companions := store.Agent.Companions(seen.transcript())
	for _, subagent := range companions.Subagents {
		if info, err := os.Stat(subagent); err == nil {
			seen.addTranscript(strings.TrimPrefix(subagent, seen.root+"/"), info)
		}
	}
	for _, other := range append(companions.Sidecars, companions.Shared...) {
		if info, err := os.Stat(other); err == nil {
			seen.stamp.add(info)
		}
	}
	return seen, nil
}

// newest picks the transcripts worth a sighting for a sample: more than it will read, since some will be too large.
func newest(store *agent.Store, transcripts []string) []string {
	modified := make(map[string]int64, len(transcripts))
	for _, path := range transcripts {
		if info, err := os.Stat(filepath.Join(store.Dir, path)); err == nil {
			modified[path] = info.ModTime().UnixNano()
		}
	}
	slices.SortStableFunc(transcripts, func(a, b string) int { return cmp.Compare(modified[b], modified[a]) })
	return transcripts[:min(len(transcripts), 2*quickFiles)]
}

func (s *sighting) addTranscript(path string, info os.FileInfo) {
	s.transcripts = append(s.transcripts, sighted{path, info.Size(), stampOf(info)})
	s.unread += info.Size()
	s.stamp.add(info)
}

func (s *sighting) size() (total int64) {
	for _, file := range s.transcripts {
		total += file.size
	}
	return total
}
