package search

import (
	"strconv"
	"strings"
	"time"

	"ccjump/internal/index"
)

func parseSince(value string, now time.Time) cardTest {
	moment, ok := parseMoment(value, now)
	if !ok {
		return nil
	}
	return func(c *index.Card) bool { return c.Active >= moment.UnixMilli() }
}

func parseBefore(value string, now time.Time) cardTest {
	since := parseSince(value, now)
	if since == nil {
		return nil
	}
	return func(c *index.Card) bool { return !since(c) }
}

// parseMoment reads an age, a date or a day's name. A day starts at local midnight.
func parseMoment(value string, now time.Time) (time.Time, bool) {
	for _, layout := range [...]string{"2006-1-2", "2006/1/2", "2006-1", "2006"} {
		if date, err := time.ParseInLocation(layout, strings.TrimRight(value, "-/"), now.Location()); err == nil {
			return date, true
		}
	}
	unit := strings.TrimLeft(value, "0123456789")
	if count, err := strconv.ParseInt(strings.TrimSuffix(value, unit), 10, 16); err == nil {
		return ago(int(count), strings.TrimSuffix(unit, "s"), now)
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	names := []string{"today", "yesterday"}
	for back := range 7 {
		names = append(names, strings.ToLower(today.AddDate(0, 0, -back).Weekday().String()))
	}
	for i, name := range names {
		if back := i; strings.HasPrefix(name, value) {
			if i >= 2 {
				back -= 2
			}
			return today.AddDate(0, 0, -back), true
		}
	}
	return time.Time{}, false
}

func ago(count int, unit string, now time.Time) (time.Time, bool) {
	switch unit {
	case "m", "min", "minute":
		return now.Add(-time.Duration(count) * time.Minute), true
	case "h", "hour":
		return now.Add(-time.Duration(count) * time.Hour), true
	case "", "d", "day":
		return now.AddDate(0, 0, -count), true
	case "w", "week":
		return now.AddDate(0, 0, -7*count), true
	case "mo", "month":
		return now.AddDate(0, -count, 0), true
	case "y", "year":
		return now.AddDate(-count, 0, 0), true
	}
	return time.Time{}, false
}
