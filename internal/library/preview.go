package library

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"ccjump/internal/render"
	"ccjump/internal/session"
)

// A keystroke only lists the previews that it lacks, in a file. The detached process makes them
// once that list has stood still, so the rows that flash past while a word is typed cost nothing.
const (
	previewDir     = "previews"
	previewsWanted = "previews.wanted"
	typingPause    = 120 * time.Millisecond

	previewMessages = 60
	maxPreviews     = 300
	// A page is made again when its ages have drifted, but not for every line of a busy session.
	previewLife, previewRest = time.Hour, 5 * time.Second
)

// The state is in the name because it changes without the transcript.
func previewName(id string, state session.State) string { return id + "-" + string(state) + ".html" }

func (l *Library) previewPath(e *Entry) string {
	return l.cached(previewDir) + "/" + previewName(e.ID, e.State)
}

func (l *Library) previewIsFresh(e *Entry) bool {
	info, err := os.Stat(l.previewPath(e))
	if err != nil {
		return false
	}
	age := time.Since(info.ModTime())
	return age < previewRest || age < previewLife && info.ModTime().After(e.Modified)
}

// Previews returns the paths of the sessions' Quick Look pages, and has stale ones made shortly.
func (v *View) Previews(entries []Entry) []string {
	paths := make([]string, len(entries))
	var stale []string
	for i := range entries {
		paths[i] = v.previewPath(&entries[i])
		if !v.previewIsFresh(&entries[i]) {
			stale = append(stale, entries[i].ID)
		}
	}
	if len(stale) > 0 && !v.Behind {
		v.wantsPreviews = os.WriteFile(v.cached(previewsWanted), []byte(strings.Join(stale, " ")), 0o600) == nil
	}
	return paths
}

func (l *Library) wantedPreviews() string {
	ids, _ := os.ReadFile(l.cached(previewsWanted))
	return string(ids)
}

func (l *Library) makePreviews(ctx context.Context) error {
	for done := ""; ctx.Err() == nil; {
		wanted := l.wantedPreviews()
		if wanted == done || wanted == "" {
			os.Remove(l.cached(previewsWanted))
			break
		}
		time.Sleep(typingPause)
		if l.wantedPreviews() != wanted {
			continue
		}
		if err := l.writePreviews(ctx, wanted); err != nil {
			return err
		}
		done = wanted
	}
	return nil
}

func (l *Library) writePreviews(ctx context.Context, wanted string) error {
	var entries []Entry
	err := l.Read(ctx, Freshness{Instant: true}, func(v *View) error {
		v.prunePreviews()
		for id := range strings.FieldsSeq(wanted) {
			if e, err := v.Find(id); err == nil && !v.previewIsFresh(&e) {
				entries = append(entries, e)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := os.Mkdir(l.cached(previewDir), 0o700); err != nil && !os.IsExist(err) {
		return err
	}
	for i := 0; i < len(entries) && l.wantedPreviews() == wanted; i++ {
		var html bytes.Buffer
		err := l.Show(ctx, &entries[i], Extent{Files: true, Last: previewMessages}, func(page render.Page) error {
			page.Preview = true
			return render.HTML(&html, page)
		})
		if err != nil { // its row reports a file that cannot be read
			continue
		}
		if err := renameio.WriteFile(l.previewPath(&entries[i]), html.Bytes(), 0o600, renameio.WithTempDir(l.cached(previewDir))); err != nil {
			return err
		}
	}
	return nil
}

// prunePreviews removes the pages of sessions that are gone or in another state, and the oldest past the limit.
func (v *View) prunePreviews() {
	files, _ := os.ReadDir(v.cached(previewDir))
	var current []os.FileInfo
	for _, file := range files {
		name := file.Name()
		id := name[:max(0, strings.LastIndexByte(name, '-'))]
		at, found := v.position(id)
		if info, err := file.Info(); err == nil && found && name == previewName(id, v.cards[at].State) {
			current = append(current, info)
		} else {
			os.Remove(filepath.Join(v.cached(previewDir), name))
		}
	}
	slices.SortFunc(current, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range current[min(len(current), maxPreviews-DefaultLimit):] {
		os.Remove(filepath.Join(v.cached(previewDir), info.Name()))
	}
}
