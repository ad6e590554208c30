package cli

import "testing"

func TestTruncateCutsBetweenWholeCharacters(t *testing.T) {
	for _, c := range []struct {
		text string
		room int
		want string
	}{
		{"login", 5, "login"},
		{"logins", 5, "logi…"},
		{"日本語", 6, "日本語"},
		{"日本語", 4, "日…"},
		{"cafe\u0301 noir", 5, "cafe\u0301…"},
		{"👩‍💻👩‍💻", 3, "👩‍💻…"},
	} {
		if got := truncate(c.text, c.room); got != c.want {
			t.Errorf("truncate(%q, %d) = %q, want %q", c.text, c.room, got, c.want)
		}
	}
}
