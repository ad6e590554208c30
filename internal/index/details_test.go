package index

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"ccjump/internal/session"
)

// addedLater are the fields of a session that do not come from its files.
var addedLater = []string{
	"Agent", "Account", "CwdMissing", "Project", "DeletesAt", "Pinned", "Kept", "Hidden",
	"Snippet", "Corrected", "State", "WaitingFor", "PID", "Host",
}

// fill gives every field a value of its own, so that one left out of Details.fields is noticed.
func fill(value reflect.Value, serial *int) {
	*serial++
	switch field := value.Addr().Interface().(type) {
	case *time.Time:
		*field = time.Unix(1_800_000_000, int64(*serial)).UTC()
	case *[]string:
		*field = []string{"one", "two: 2"}
	case *bool:
		*field = true
	case *float64:
		*field = 1 / float64(*serial)
	case *int, *int64:
		value.SetInt(int64(*serial))
	case *string, *session.State:
		value.SetString("3:a\t\n\x00\xff é" + string(rune('A'+*serial)))
	default:
		for i := range value.NumField() {
			if !slices.Contains(addedLater, value.Type().Field(i).Name) {
				fill(value.Field(i), serial)
			}
		}
	}
}

func TestDetailsSurviveStorage(t *testing.T) {
	var full Details
	fill(reflect.ValueOf(&full).Elem(), new(int))
	for _, want := range []Details{{}, full} {
		var got Details
		must(t, got.unpack(want.pack()))
		same(t, "the details", got, want)
	}
}

func TestDetailsCutShortAreRefused(t *testing.T) {
	packed := (&Details{Relative: "projects/a.jsonl"}).pack()
	for size := range len(packed) - len(":") {
		if err := new(Details).unpack(packed[:size]); err == nil {
			t.Errorf("%q was accepted", packed[:size])
		}
	}
}
