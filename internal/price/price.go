// Package price estimates what a model request costs at the vendor's list prices.
package price

import (
	"strings"

	"ccjump/internal/session"
)

// Request is one request to a model, as its reply reports it.
type Request struct {
	Model        string
	Tokens       session.Tokens
	CacheWrite1h int64 // the part of Tokens.CacheWrite that is kept for an hour, not five minutes
	WebSearches  int64
	Fast         bool
	USOnly       bool
}

const (
	tokensPerRate = 1e6
	usdPerSearch  = 0.01
	usOnlyFactor  = 1.1
)

// Estimate returns the request's cost in US dollars. A model with no known price is not priced.
func Estimate(r Request) (usd float64, priced bool) {
	t := r.Tokens
	rate, priced := rateFor(baseModel(r.Model), t.Input+t.CacheRead+t.CacheWrite, r.Fast)
	if !priced {
		return 0, false
	}
	charge := func(count int64, usd float64) float64 { return float64(max(count, 0)) * usd }
	usd = (charge(t.Input, rate.input) +
		charge(t.Output, rate.output) +
		charge(t.CacheRead, rate.cacheRead) +
		charge(t.CacheWrite-r.CacheWrite1h, rate.cacheWrite5m) +
		charge(r.CacheWrite1h, rate.cacheWrite1h)) / tokensPerRate
	if r.USOnly {
		usd *= usOnlyFactor
	}
	return usd + charge(r.WebSearches, usdPerSearch), true
}

// baseModel drops the context size and release date from an id like "claude-sonnet-4-5-20250929[1m]".
func baseModel(id string) string {
	const dateLength = len("20060102")
	id = strings.TrimSuffix(id, "[1m]")
	if undated := strings.TrimRight(id, "0123456789"); len(id)-len(undated) == dateLength {
		return strings.TrimSuffix(undated, "-")
	}
	return id
}
