package text

import (
	"testing"
	"unicode/utf8"
)

func TestFoldIgnoresWhatPeopleDoNotType(t *testing.T) {
	for in, want := range map[string]string{
		"Caf\u00e9":     "cafe",
		"Cafe\u0301":    "cafe",
		"Tiếng Việt":    "tieng viet",
		"Łódź Øre Đà":   "lodz ore da",
		"İzmir ılık":    "izmir ilik",
		"ΟΔΌΣ οδός":     "οδοσ οδοσ",
		"Ёлка":          "елка",
		"ＡＰＩ２":          "api2",
		"it’s “so”":     `it's "so"`,
		"か\u3099き":      "がき",
		"\u1112\u1161글": "하글",
	} {
		if got := Fold(in); got != want {
			t.Errorf("Fold(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestPlainKeepsTheHumpsOfCamelCase(t *testing.T) {
	if got := Plain("monÉcole"); got != "monEcole" {
		t.Errorf("got %q", got)
	}
}

func TestPlainMapsOneCharacterToOne(t *testing.T) {
	for _, s := range awkwardTexts() {
		s = Compose(Clean(s))
		if plain := Plain(s); utf8.RuneCountInString(plain) != utf8.RuneCountInString(s) || !HasPrefix(plain, Fold(s)) {
			t.Fatalf("%q is plainly %q, and folded %q", s, plain, Fold(s))
		}
	}
}
