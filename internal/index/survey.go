package index

import (
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"ccjump/internal/agent"
)

// survey is what differs between a store and the index. Taking one writes nothing.
type survey struct {
	store    *agent.Store
	state    storeState
	folders  map[string]stamp // as they are now; 0 for one that must be looked at again
	changed  []sighting
	gone     []known
	history  bool // it has changed
	problems []error
}

// known is a source in the index.
type known struct {
	key, stamp, read int64
	id, path         string
}

const (
	// settling is how long a folder's time may stay the same although another file has appeared.
	settling = 50 * time.Millisecond
	// recentSessions are checked by a quick sync although nothing says that they changed.
	recentSessions = 4
)

func (s *survey) empty() bool {
	return !s.history && len(s.changed)+len(s.gone) == 0 && maps.Equal(s.folders, s.state.Folders)
}

// takeSurvey looks at every transcript when full. Otherwise it looks in folders whose times have
// changed, and at the sessions that are hot, newly in the history or the most recent.
func (r *syncRun) takeSurvey(store *agent.Store, state storeState, hot []string) (*survey, error) {
	full := r.full || r.sampling()
	s := &survey{store: store, state: state}
	s.stampFolders()
	s.checkHistory()
	suspect := func(folder string) bool {
		return full || s.folders[folder] == 0 || s.folders[folder] != state.Folders[folder]
	}

	paths := map[string]known{}
	var k known
	collect := func(where string, args ...any) error {
		return r.each(`SELECT key, stamp, read, id, path FROM sources WHERE store = ? AND path != '' `+where,
			append([]any{storeKey(store)}, args...), []any{&k.key, &k.stamp, &k.read, &k.id, &k.path},
			func() error {
				paths[k.path] = k
				return nil
			})
	}
	var suspects []string
	for folder := range s.folders {
		if suspect(folder) {
			suspects = append(suspects, folder)
		}
	}
	listed := s.list(suspects)
	if r.sampling() {
		listed = newest(store, listed)
	}
	for folder := range state.Folders {
		if _, present := s.folders[folder]; !present {
			suspects = append(suspects, folder)
		}
	}
	var err error
	if full {
		err = collect(``)
	} else {
		err = collect(`ORDER BY active DESC LIMIT ?`, recentSessions)
		if ids := anys(slices.Concat(hot, s.prompted())); len(ids) > 0 {
			err = cmp.Or(err, collect(`AND id IN (?`+strings.Repeat(",?", len(ids)-1)+`)`, ids...))
		}
		for _, folder := range suspects {
			err = cmp.Or(err, collect(`AND path > ? AND path < ?`, folder+"/", folder+"0")) // '0' follows '/'
		}
	}
	for _, transcript := range listed {
		if _, ok := paths[transcript]; !ok {
			paths[transcript] = known{path: transcript}
		}
	}
	for _, transcript := range slices.Sorted(maps.Keys(paths)) {
		s.compare(paths[transcript])
	}
	return s, err
}

func anys(values []string) []any {
	var converted []any
	for _, value := range values {
		converted = append(converted, value)
	}
	return converted
}

func (s *survey) stampFolders() {
	s.folders = make(map[string]stamp, len(s.state.Folders))
	var unsettled []string
	now := time.Now()
	for _, root := range roots(s.store) {
		folders, err := s.store.Agent.Folders(root)
		s.report(err)
		for _, folder := range folders {
			info, err := os.Stat(root + "/" + folder)
			if err != nil {
				s.report(err)
				continue
			}
			sum := s.folders[folder]
			sum.add(info)
			s.folders[folder] = sum
			if now.Sub(info.ModTime()).Abs() < settling {
				unsettled = append(unsettled, folder)
			}
		}
	}
	for _, folder := range unsettled {
		s.folders[folder] = 0
	}
}

func (s *survey) list(folders []string) (transcripts []string) {
	for _, folder := range folders {
		for _, root := range roots(s.store) {
			found, err := agent.Transcripts(root, folder)
			if transcripts = append(transcripts, found...); err != nil {
				s.report(err)
				s.folders[folder] = 0
			}
		}
	}
	return transcripts
}

func (s *survey) compare(k known) {
	seen, err := sight(s.store, k.path)
	_, inListedFolder := s.folders[path.Dir(k.path)]
	switch {
	case agent.Absent(err) || err == nil && !inListedFolder && len(s.problems) == 0:
		if k.key != 0 {
			s.gone = append(s.gone, k)
		}
	case err != nil:
		s.report(err)
		s.revisit(k.path)
	case seen.stamp != stamp(k.stamp):
		if seen.unread >= k.read {
			seen.unread -= k.read
		}
		s.changed = append(s.changed, seen)
	}
}

// revisit makes the next survey look again in the folder of a transcript that was not read.
func (s *survey) revisit(transcript string) { s.folders[path.Dir(transcript)] = 0 }

func (s *survey) report(err error) {
	if err != nil && !agent.Absent(err) {
		s.problems = append(s.problems, err)
	}
}
