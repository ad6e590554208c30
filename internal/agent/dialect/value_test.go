package dialect

import (
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

func TestParseTime(t *testing.T) {
	at := time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)
	for value, want := range map[string]time.Time{
		`"2026-03-04T05:06:07.000Z"`:  at,
		`"2026-03-04T10:36:07+05:30"`: at,
		`1772600767000`:               at,
		`"yesterday"`:                 {},
		`null`:                        {},
		`-1`:                          {},
		`1e15`:                        {},
	} {
		if got := ParseTime(gjson.Parse(value)); !got.Equal(want) {
			t.Errorf("%s: got %v, want %v", value, got, want)
		}
	}
}

func TestImpossibleAmountsCountAsAbsent(t *testing.T) {
	for value, want := range map[string]int64{`12`: 12, `12.0`: 12, `-12`: 0, `1e999`: 0, `null`: 0, `"n/a"`: 0} {
		if count, usd := ParseCount(gjson.Parse(value)), ParseUSD(gjson.Parse(value)); count != want || usd != float64(want) {
			t.Errorf("%s: got %d and $%v, want %d", value, count, usd, want)
		}
	}
}
