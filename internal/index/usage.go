package index

import (
	"maps"
	"math"
	"slices"
	"time"

	"ccjump/internal/session"
)

// Money is counted in whole billionths of a dollar, so that sums do not depend on their order.
const (
	nanoPerUSD = 1e9
	unpriced   = -1
	maxNanoUSD = 1e15
)

// Bill is what one model reply cost.
type Bill struct {
	Message int64 // the same in every fork that copied the reply
	Model   string
	Time    time.Time
	Tokens  session.Tokens
	nanoUSD int64
}

// USD is the estimate at list prices. It reports false for a model with no known price.
func (b *Bill) USD() (float64, bool) {
	return float64(max(0, b.nanoUSD)) / nanoPerUSD, b.nanoUSD != unpriced
}

func billOf(usage *session.Usage) Bill {
	bill := Bill{Message: hash(usage.MessageID), Model: Canonical(usage.Model), Time: usage.Time, Tokens: usage.Tokens, nanoUSD: unpriced}
	if usage.Priced {
		bill.nanoUSD = int64(math.Round(min(max(0, usage.USD*nanoPerUSD), maxNanoUSD)))
	}
	return bill
}

// spending is a session's running total for each model.
type spending map[string]modelTotal

type modelTotal struct {
	Tokens   session.Tokens
	NanoUSD  int64
	Unpriced bool
}

func (s spending) add(bill *Bill) {
	total := s[bill.Model]
	s[bill.Model] = modelTotal{total.Tokens.Plus(bill.Tokens), total.NanoUSD + max(0, bill.nanoUSD), bill.nanoUSD == unpriced}
}

func (s spending) withdraw(bill *Bill) {
	total := s[bill.Model]
	s[bill.Model] = modelTotal{total.Tokens.Minus(bill.Tokens), total.NanoUSD - max(0, bill.nanoUSD), total.Unpriced}
}

// present fills in a session's models, tokens and cost. The agent's own total wins while it is current.
func (s spending) present(to *session.Session, recordedUSD float64) {
	var nanoUSD int64
	for _, model := range slices.Sorted(maps.Keys(s)) {
		total := s[model]
		to.Tokens, nanoUSD = to.Tokens.Plus(total.Tokens), nanoUSD+total.NanoUSD
		if model == "" {
			continue
		}
		to.Models = append(to.Models, model)
		if total.Unpriced && total.Tokens.Total() > 0 {
			to.Unpriced = append(to.Unpriced, model)
		}
	}
	to.USD, to.Estimated = float64(nanoUSD)/nanoPerUSD, nanoUSD > 0
	if recordedUSD > 0 {
		to.Cost = session.Cost{USD: recordedUSD}
	}
}

const billColumns = `message, model, time, input, output, cache_read, cache_write, nano_usd`

func (x *Index) eachBill(where string, args []any, visit func(*Bill)) error {
	var b Bill
	var seconds int64
	columns := []any{&b.Message, &b.Model, &seconds, &b.Tokens.Input, &b.Tokens.Output, &b.Tokens.CacheRead, &b.Tokens.CacheWrite, &b.nanoUSD}
	return x.each(`SELECT `+billColumns+` FROM usage WHERE `+where, args, columns, func() error {
		b.Time = time.Unix(seconds, 0)
		visit(&b)
		return nil
	})
}

// Bills returns one bill for each model reply in a session and its subagents.
func (x *Index) Bills(card *Card) ([]Bill, error) {
	var bills []Bill
	err := x.eachBill(`key = ?`, []any{card.Key}, func(bill *Bill) { bills = append(bills, *bill) })
	return bills, err
}

// writeBills stores new bills. A later line of a reply replaces the earlier one's bill.
func (x *Index) writeBills(s *source) error {
	first := len(s.Spending) == 0
	for _, message := range slices.Sorted(maps.Keys(s.bills)) {
		b := s.bills[message]
		if !first {
			if err := x.eachBill(`key = ? AND message = ?`, []any{s.key, message}, s.Spending.withdraw); err != nil {
				return err
			}
		}
		s.Spending.add(&b)
		err := x.exec(`INSERT OR REPLACE INTO usage (key, `+billColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, s.key,
			message, b.Model, b.Time.Unix(), b.Tokens.Input, b.Tokens.Output, b.Tokens.CacheRead, b.Tokens.CacheWrite, b.nanoUSD)
		if err != nil {
			return err
		}
	}
	clear(s.bills)
	return nil
}
