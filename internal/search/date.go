package search

import (
	"strconv"
	"strings"
	"time"

	"ccjump/internal/index"
	"ccjump/internal/text"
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
	// A date or a unit that is half typed means what it did a letter ago, so the list does not empty.
	whole := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(value, "-0"), "/0"), "-/")
	for _, layout := range [...]string{"2006-1-2", "2006/1/2", "2006-1", "2006/1", "2006"} {
		if date, err := time.ParseInLocation(layout, whole, now.Location()); err == nil {
			return date, true
		}
	}
	unit := strings.TrimLeft(value, digits)
	if count, err := strconv.ParseInt(strings.TrimSuffix(value, unit), 10, 16); err == nil {
		if len(unit) > 2 {
			unit = strings.TrimSuffix(unit, "s")
		}
		return ago(int(count), unit, now)
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	for back, name := range [...]string{"today", "yesterday"} {
		if strings.HasPrefix(name, value) {
			return today.AddDate(0, 0, -back), true
		}
	}
	for back := range 7 {
		if day := today.AddDate(0, 0, -back); text.HasPrefix(day.Weekday().String(), value) {
			return day, true
		}
	}
	return time.Time{}, false
}

func ago(count int, unit string, now time.Time) (time.Time, bool) {
	starts := func(name string) bool { return strings.HasPrefix(name, unit) }
	switch {
	case starts("day"):
		return now.AddDate(0, 0, -count), true
	case starts("minute"):
		return now.Add(-time.Duration(count) * time.Minute), true
	case starts("hour"):
		return now.Add(-time.Duration(count) * time.Hour), true
	case starts("week"):
		return now.AddDate(0, 0, -7*count), true
	case starts("month"):
		return now.AddDate(0, -count, 0), true
	case starts("year"):
		return now.AddDate(-count, 0, 0), true
	}
	return time.Time{}, false
}
