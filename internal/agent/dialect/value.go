package dialect

import (
	"math"
	"time"

	"github.com/tidwall/gjson"
)

// ParseTime reads an entry's timestamp. One that JSON could not carry counts as absent.
func ParseTime(value gjson.Result) time.Time {
	parsed, _ := time.Parse(time.RFC3339, value.Str)
	if value.Type == gjson.Number {
		parsed = time.UnixMilli(value.Int())
	}
	parsed = parsed.UTC()
	if parsed.Year() < 1970 || parsed.Year() > 9999 {
		return time.Time{}
	}
	return parsed
}

// ParseUSD reads an amount of money. One that JSON could not carry counts as absent.
func ParseUSD(value gjson.Result) float64 {
	if usd := value.Num; usd > 0 && !math.IsInf(usd, 0) {
		return usd
	}
	return 0
}

// ParseCount reads a number of tokens or requests. One that would spoil every sum counts as absent.
func ParseCount(value gjson.Result) int64 {
	if count := value.Float(); count > 0 && count <= math.MaxInt32 {
		return int64(count)
	}
	return 0
}
