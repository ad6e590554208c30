package text

import (
	"testing"
	"time"
)

func TestShortForms(t *testing.T) {
	const day = 24 * time.Hour
	for _, tt := range []struct{ got, want string }{
		{Age(-time.Hour), "now"},
		{Age(59 * time.Second), "now"},
		{Age(time.Hour - 1), "59m"},
		{Age(day - 1), "23h"},
		{Age(59 * day), "59d"},
		{Age(60 * day), "2mo"},
		{Age(730 * day), "2y"},

		{Count(0, "prompt"), "0 prompts"},
		{Count(1, "prompt"), "1 prompt"},

		{Magnitude(999), "999"},
		{Magnitude(12_345), "12.3k"},
		{Magnitude(999_999), "1.0M"},
		{Magnitude(5e15), "5000.0T"},

		{Tilde("/home/al", "/home/al"), "~"},
		{Tilde("/home/al/a\nb", "/home/al"), "~/a b"},
		{Tilde("/home/alice", "/home/al"), "/home/alice"},
		{Tilde("/srv", ""), "/srv"},

		{Join(", ", "", "a", "", "b"), "a, b"},
		{Join(", ", "", ""), ""},
	} {
		if tt.got != tt.want {
			t.Errorf("got %q, want %q", tt.got, tt.want)
		}
	}
}
