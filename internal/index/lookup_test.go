package index

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWhatIsSearchable(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("asked").Think("pondered").Bash("commanded", "printed").Read("opened.go", "contents").
		Reply("answered").Recap("recapped")
	s.Subagent("delegated")
	s.MustWrite()
	f.sync()
	for word, want := range map[string][]Kind{
		"asked": {Prompts}, "commanded": {Replies}, "opened": {Replies}, "answered": {Replies}, "recapped": {Replies},
		"delegated": {Subagents}, "pondered": nil, "printed": nil, "contents": nil,
	} {
		chunks, err := f.Chunks(word)
		must(t, err)
		var got []Kind
		for _, chunk := range chunks {
			got = append(got, chunk.Kind())
		}
		same(t, "where "+word+" is found", got, want)
	}
}

func TestHowWordsAreFound(t *testing.T) {
	hash := strings.Repeat("0123456789abcdef", 4)
	f := newFixture(t)
	s := f.session().Prompt("Call refreshToken in C++ at the Café, 認証エラー, I/O in 3.12 (#151), commit " + hash).MustWrite()
	f.sync()
	for _, folded := range []string{"refresh", "refreshtoken", "token", "c++", "cafe", "認証", "証エラ", "認", hash, "commit call", `"call`,
		"i/o", "3.1", "3.12", "#15", "151"} {
		f.wantFound(folded, s.ID)
	}
	for _, folded := range []string{"fresh", "c#", "証認", "call missing", "*", `"`, "near(", "a", "3.9", "#12"} {
		f.wantFound(folded)
	}
	for folded, want := range map[string]int{"comm": 0, "commit": 1} {
		chunks, err := f.ChunksWithWords(folded)
		must(t, err)
		same(t, "chunks with the whole word "+folded, len(chunks), want)
	}
	next, err := f.NextTerm("cb")
	must(t, err)
	same(t, "the next term", next, "commit")
}

func TestAPhraseSurvivesTheCutInALongMessage(t *testing.T) {
	const phrase = "refresh token expires"
	f := newFixture(t)
	for _, filler := range []string{"abc ", "認"} {
		for before := chunkSize - len(phrase); before <= chunkSize; before += 4 {
			f.session().Prompt(strings.Repeat(filler, before/len(filler)) + phrase + strings.Repeat(filler, 200)).MustWrite()
		}
	}
	f.sync()
	for _, card := range f.cards() {
		lines, err := f.Prompts(&card)
		must(t, err)
		if !strings.Contains(lines, phrase) || !utf8.ValidString(lines) {
			t.Errorf("the cut spoiled the phrase or a character: …%q", lines[chunkSize-2*overlap:])
		}
	}
}

func TestChangedFilesAreThoseEdited(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Edit").Edit("Résumé.md", "a", "b").Edit("Main.go", "a", "b").Read("read.go", "").MustWrite()
	f.sync()
	files, err := f.FilesOf(f.card(s.ID))
	must(t, err)
	same(t, "files", files, []string{"/src/app/Main.go", "/src/app/Résumé.md"})
	for folded, want := range map[string][]string{"main": files[:1], "resume": files[1:], "read": nil} {
		var got []string
		must(t, f.ChangedFiles(folded, func(_ int64, path string) { got = append(got, path) }))
		same(t, "files with "+folded, got, want)
	}
}
