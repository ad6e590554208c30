package library

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"ccjump/internal/index"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

// Grouping is what usage is added up by.
type Grouping string

// The groupings.
const (
	ByProject Grouping = "project"
	ByDay     Grouping = "day"
	ByModel   Grouping = "model"
)

// Total is the usage of one project, day or model.
type Total struct {
	Name     string         `json:"name"`
	Path     string         `json:"path,omitempty"` // of a project
	Sessions int            `json:"sessions"`
	Tokens   session.Tokens `json:"tokens"`
	session.Cost

	lastSession string
}

// Stats adds up tokens and cost: days in order, and otherwise the dearest first. A reply that
// forks have copied counts once, for the session that began first, or else ended first.
func (v *View) Stats(by Grouping) ([]Total, error) {
	entries, err := v.WithTranscripts()
	if err != nil {
		return nil, err
	}
	// A fork has its parent's first timestamp, and nothing tells for certain which is which.
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), a.LastActiveAt.Compare(b.LastActiveAt))
	})
	totals := map[string]*Total{}
	counted := map[int64]bool{}
	for i := range entries {
		e := &entries[i]
		at, _ := v.position(e.ID)
		bills, err := v.index.Bills(&v.cards[at])
		if err != nil {
			return nil, err
		}
		all := len(bills)
		bills = slices.DeleteFunc(bills, func(b index.Bill) bool { return counted[b.Message] })
		// A fork's recorded cost may include its parent's, so only an estimate can leave that out.
		trusted := len(bills) == all
		// Or it may leave out the replies that it copied, which shows when they are dearer than it.
		if forked := i+1 < len(entries) && entries[i+1].CreatedAt.Equal(e.CreatedAt); forked && e.USD < estimateOf(bills)-halfCent {
			trusted = false
		}
		share := shareOf(e, bills, trusted)
		for _, bill := range bills {
			counted[bill.Message] = true
			key, total := v.groupOf(by, e, &v.cards[at], &bill)
			if totals[key] == nil {
				totals[key] = &total
			}
			totals[key].add(e.ID, &bill, share)
		}
	}
	var sorted []Total
	for _, key := range slices.Sorted(maps.Keys(totals)) {
		total := *totals[key]
		total.USD = math.Round(total.USD*1e9) / 1e9 // or a sum of floats prints as 0.2700000000000002
		sorted = append(sorted, total)
	}
	if by != ByDay {
		slices.SortStableFunc(sorted, func(a, b Total) int {
			return cmp.Or(cmp.Compare(b.USD, a.USD), cmp.Compare(b.Tokens.Total(), a.Tokens.Total()))
		})
	}
	return sorted, nil
}

// Sum adds up the tokens and cost of totals.
func Sum(totals []Total) (sum Total) {
	for i := range totals {
		t := &totals[i]
		sum.Tokens = sum.Tokens.Plus(t.Tokens)
		sum.USD += t.USD
		sum.Estimated = sum.Estimated || t.Estimated
		sum.Unpriced = append(sum.Unpriced, t.Unpriced...)
	}
	slices.Sort(sum.Unpriced)
	sum.Unpriced = slices.Compact(sum.Unpriced)
	return sum
}

func (v *View) groupOf(by Grouping, e *Entry, card *index.Card, bill *index.Bill) (key string, empty Total) {
	switch by {
	case ByDay:
		key = bill.Time.In(v.Now().Location()).Format(time.DateOnly)
	case ByModel:
		key = bill.Model
	default:
		return card.ProjectDir(), Total{Name: cmp.Or(e.Project, "unknown"), Path: text.Clean(e.Store.Agent.ProjectDir(e.Cwd))}
	}
	return key, Total{Name: cmp.Or(key, "unknown")}
}

const halfCent = 0.005

func estimateOf(bills []index.Bill) (sum float64) {
	for i := range bills {
		usd, _ := bills[i].USD()
		sum += usd
	}
	return sum
}

// shareOf returns how a session's recorded cost is spread over its replies, or nil to use estimates.
func shareOf(e *Entry, bills []index.Bill, trusted bool) func(*index.Bill) float64 {
	weight := func(bill *index.Bill) float64 { return float64(bill.Tokens.Total()) }
	if !slices.ContainsFunc(bills, func(bill index.Bill) bool { _, priced := bill.USD(); return !priced }) {
		weight = func(bill *index.Bill) float64 { usd, _ := bill.USD(); return usd }
	}
	var sum float64
	for i := range bills {
		sum += weight(&bills[i])
	}
	if !trusted || e.Estimated || e.USD == 0 || sum == 0 {
		return nil
	}
	return func(bill *index.Bill) float64 { return e.USD * weight(bill) / sum }
}

func (t *Total) add(id string, bill *index.Bill, share func(*index.Bill) float64) {
	if t.lastSession != id {
		t.Sessions++
		t.lastSession = id
	}
	t.Tokens = t.Tokens.Plus(bill.Tokens)
	switch usd, priced := bill.USD(); {
	case share != nil:
		t.USD += share(bill)
	case priced:
		t.USD += usd
		t.Estimated = t.Estimated || usd > 0
	case bill.Tokens.Total() > 0 && !slices.Contains(t.Unpriced, bill.Model):
		t.Unpriced = append(t.Unpriced, bill.Model)
		slices.Sort(t.Unpriced)
	}
}
