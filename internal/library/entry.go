package library

import (
	"os"
	"strings"
	"time"

	"ccjump/internal/agent"
	"ccjump/internal/index"
	"ccjump/internal/live"
	"ccjump/internal/search"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Entry is a session, with what it takes to act on it.
type Entry struct {
	session.Session
	Ref       string         `json:"-"` // a start of its id that no other session shares
	Store     *agent.Store   `json:"-"`
	Relative  string         `json:"-"` // its transcript's path in the store; "" if there is none
	KeptOnly  bool           `json:"-"` // Path is the user's copy, and the agent's own is gone
	Modified  time.Time      `json:"-"`
	Processes []live.Process `json:"-"` // that hold it
	Prompts   []string       `json:"-"` // from the history, when there is no transcript; only from Find
}

// DeletionNotice is how long before the agent's clean-up a session says so.
const DeletionNotice = 5 * 24 * time.Hour

func (v *View) entry(card *index.Card) (Entry, error) {
	var details index.Details
	if card.Key == 0 { // it runs, and has written nothing yet
		active := time.UnixMilli(card.Active).UTC()
		details.Session = session.Session{ID: card.ID, CreatedAt: active, LastActiveAt: active}
	} else {
		var err error
		if details, err = v.index.Details(card); err != nil {
			return Entry{}, err
		}
	}
	e := Entry{Session: details.Session, Store: card.Store, Relative: details.Relative, KeptOnly: details.KeptOnly, Modified: details.Modified}
	e.Agent, e.Account = card.Store.Agent.Name(), card.Store.Account
	e.Project = search.ProjectName(card)
	e.State = card.State
	e.Ref = v.ref(card.ID)
	e.Pinned, e.Hidden = card.Has(index.Pinned), card.Has(index.Hidden)
	e.Kept = card.Has(index.Kept) || e.KeptOnly
	for _, p := range v.running {
		if p.SessionID == card.ID {
			e.Processes = append(e.Processes, p)
		}
	}
	if len(e.Processes) > 0 {
		e.addProcess(&e.Processes[0], card)
	}
	e.CwdMissing = v.isMissing(e.Cwd)
	if e.Relative != "" && !e.Kept && !e.State.Live() {
		if retention := v.retention(e.Store); retention > 0 && e.Modified.Add(retention).Sub(v.Now()) <= DeletionNotice {
			e.DeletesAt = e.Modified.Add(retention).Truncate(time.Second)
		}
	}
	return e, nil
}

// ref lengthens the short id until it differs from its neighbours, which are the ids most like it.
func (v *View) ref(id string) string {
	at, _ := v.position(id)
	ref := session.ShortID(id)
	for _, neighbour := range v.cards[max(0, at-1):min(len(v.cards), at+2)] {
		for neighbour.ID != id && strings.HasPrefix(neighbour.ID, ref) {
			ref = id[:len(ref)+1]
		}
	}
	return ref
}

// addProcess says where the session runs. Until there is a transcript, the process is all that is known of it.
func (e *Entry) addProcess(p *live.Process, card *index.Card) {
	e.PID, e.Host = p.PID, p.Host.Label()
	e.WaitingFor = text.Line(p.WaitingFor, agent.PromptLength)
	if p.JobID != "" {
		e.Host = "background"
	}
	if e.Relative != "" {
		return
	}
	e.Title, e.Entrypoint = card.Title, text.Line(p.Entrypoint, agent.PromptLength)
	if e.Cwd == "" {
		e.Cwd = p.Cwd
	}
	if card.Has(index.Named) {
		e.CustomTitle = card.Title
	}
}

func (v *View) isMissing(dir string) bool {
	missing, known := v.missing[dir]
	if !known && dir != "" {
		_, err := os.Stat(dir)
		missing = agent.Absent(err)
		v.missing[dir] = missing
	}
	return missing
}

func (v *View) retention(store *agent.Store) time.Duration {
	retention, known := v.retentions[store]
	if !known {
		retention = store.Agent.Retention(store.Dir)
		v.retentions[store] = retention
	}
	return retention
}

// Live returns the sessions that run, hidden or not.
func (v *View) Live() ([]Entry, error) {
	return v.entries(func(card *index.Card) bool { return card.State.Live() })
}

// WithTranscripts returns the sessions that have a transcript, hidden or not.
func (v *View) WithTranscripts() ([]Entry, error) {
	return v.entries(func(card *index.Card) bool { return !card.Has(index.HistoryOnly) })
}

func (v *View) entries(wanted func(*index.Card) bool) ([]Entry, error) {
	var entries []Entry
	for i := range v.cards {
		if !wanted(&v.cards[i]) {
			continue
		}
		e, err := v.entry(&v.cards[i])
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// DistinctTitles returns titles by which the entries can be told apart in a narrow row.
func DistinctTitles(entries []Entry) []string {
	titles, refs := make([]string, len(entries)), make([]string, len(entries))
	for i := range entries {
		titles[i], refs[i] = entries[i].Title, entries[i].Ref
	}
	return search.DistinctTitles(titles, refs)
}
