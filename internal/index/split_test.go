package index

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ccjump/internal/agent"
	"ccjump/internal/synth"
)

// TestMain makes the property repeatable and quick. -rapid.seed and -rapid.checks still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

var sentence = rapid.Custom(func(t *rapid.T) string {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"login", "refreshToken", "café", "認証", "C++", "\n", `"`, "🙂"}), 1, 5).Draw(t, "words")
	return strings.Repeat(strings.Join(words, " ")+" ", rapid.SampledFrom([]int{1, 1, 150, 600}).Draw(t, "repeats"))
})

func drawEntry(t *rapid.T, s *synth.Session) {
	words := sentence.Draw(t, "text")
	entries := []func(){
		func() { s.Prompt(words) },
		func() { s.Reply(words) },
		func() { s.Raw(replyLine("msg_streamed", len(words))) },
		func() { s.Bash(words, "output") },
		func() { s.Edit(words[:1]+".go", "a", "b") },
		func() { s.Subagent(words).Reply(words) },
		func() { s.CustomTitle(words) },
		func() { s.Recap(words) },
		func() {
			s.Raw(`{"type":"summary","summary":"Of an earlier leaf","leafUuid":"` + s.Leaf() + `"}` + "\n")
		},
		func() { s.Raw(`{"type":"cost-state","totalCostUSD":1.5}` + "\n") },
		func() { s.Raw(`{"type":"user","mess`).Prompt(words) },
		func() { s.Raw("\x00\x00").Tag(words) },
	}
	entries[rapid.IntRange(0, len(entries)-1).Draw(t, "entry")]()
}

// contents is all that the index says of its sessions, less their keys.
type contents struct {
	Cards   []Card
	Details []Details
	Text    [kinds][]string
	Terms   []string
	Bills   []Bill
	Files   []string
	Skipped []Skipped
}

func (f *fixture) contents() (c contents) {
	for _, card := range f.cards() {
		details, err := f.Details(&card)
		must(f.t, err)
		bills, err := f.Bills(&card)
		must(f.t, err)
		files, err := f.FilesOf(&card)
		must(f.t, err)
		c.Details, c.Bills, c.Files = append(c.Details, details), append(c.Bills, bills...), append(c.Files, files...)
		for kind := range kinds {
			c.Text[kind] = append(c.Text[kind], f.chunkTexts(card.Key, kind)...)
		}
		card.Key, card.Store = 0, nil
		c.Cards = append(c.Cards, card)
	}
	// Subagents write side by side, so their lines have no one order.
	c.Text[Subagents] = slices.Sorted(strings.Lines(strings.Join(c.Text[Subagents], "")))
	for term := ""; ; c.Terms = append(c.Terms, term) {
		var err error
		term, err = f.NextTerm(term + " ")
		if must(f.t, err); term == "" {
			break
		}
	}
	var err error
	c.Skipped, err = f.Skipped()
	must(f.t, err)
	slices.SortFunc(c.Skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	return c
}

func (f *fixture) chunkTexts(key int64, kind Kind) (texts []string) {
	for chunk := chunkID(key, kind, 0); ; chunk++ {
		lines, err := f.Text(chunk)
		if must(f.t, err); lines == "" {
			return texts
		}
		texts = append(texts, lines)
	}
}

func TestAnySplitOfAppendsEqualsIndexingAtOnce(t *testing.T) {
	scratch := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		must(t, os.RemoveAll(scratch))
		atOnce := fixtureIn(t, scratch, filepath.Join(scratch, "at once"))
		inParts := fixtureIn(t, scratch, filepath.Join(scratch, "in parts"))
		s := inParts.files.Session(synth.Header{Start: noon}).Prompt("Begin")
		for range rapid.IntRange(1, 20).Draw(t, "entries") {
			drawEntry(t, s)
		}
		s.MustWrite()

		paths, unwritten := agent.FilesUnder(inParts.store.Dir), map[string][]byte{}
		for _, path := range paths {
			unwritten[path] = read(t, path)
			must(t, os.Remove(path))
		}
		grow := func(path string, size int) {
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
			must(t, err)
			defer file.Close()
			_, err = file.Write(unwritten[path][:size])
			must(t, err)
			unwritten[path] = unwritten[path][size:]
		}
		for range rapid.IntRange(1, 12).Draw(t, "appends") {
			path := rapid.SampledFrom(append([]string{s.Path, s.Path}, paths...)).Draw(t, "file")
			grow(path, cut(t, unwritten[path]))
			if rapid.Bool().Draw(t, "quick") {
				inParts.quickSync(s.ID)
			} else {
				inParts.sync()
			}
		}
		for _, path := range paths {
			grow(path, len(unwritten[path]))
		}
		inParts.sync()
		atOnce.sync()
		same(t, "with transcripts", inParts.contents(), atOnce.contents())

		must(t, os.Remove(s.Path))
		inParts.sync()
		atOnce.sync()
		same(t, "from the history alone", inParts.contents(), atOnce.contents())
	})
}

// cut draws how much of data to write: up to any byte, or to just before or after a line's end.
func cut(t *rapid.T, data []byte) int {
	at := rapid.IntRange(0, len(data)).Draw(t, "bytes")
	if end := bytes.IndexByte(data[at:], '\n'); end >= 0 {
		at += rapid.SampledFrom([]int{0, end, end + 1}).Draw(t, "further")
	}
	return at
}
