// Package action does what the user chose: one handler for each verb, for every front end.
//
// A handler returns what to tell the user, which is empty when the result speaks for itself.
package action

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"ccjump/internal/agent"
	"ccjump/internal/desktop"
	"ccjump/internal/library"
	"ccjump/internal/terminal"
	"ccjump/internal/text"
)

// Actor acts on the user's sessions and machine.
type Actor struct {
	Library *library.Library
	Desk    terminal.Desk
	Desktop desktop.Desktop
	// Executable is ccjump itself.
	Executable string
	// Terminate asks a process to exit.
	Terminate func(pid int) error
	// Accepts asks the user whether to do the next best thing. It is nil where no one can be
	// asked, as in a launcher, whose row has made the offer already.
	Accepts func(offer string) bool
}

func (a *Actor) tilde(path string) string { return text.Tilde(path, a.Library.Settings.Home) }

const nameLength = 60

func nameOf(e *library.Entry) string { return "“" + text.Line(e.Title, nameLength) + "”" }

// nearestFolder is dir or, if that is gone, its nearest parent that is not.
func (a *Actor) nearestFolder(dir string) string {
	if !filepath.IsAbs(dir) {
		return a.Library.Settings.Home
	}
	for {
		if info, err := os.Stat(dir); err == nil && info.IsDir() || err != nil && !agent.Absent(err) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// Nearest names the folder that would be used for dir.
func (a *Actor) Nearest(dir string) string { return a.tilde(a.nearestFolder(dir)) }

// folderFor is where to start for dir, with a note if that is somewhere else.
func (a *Actor) folderFor(dir string) (folder, note string, err error) {
	if folder = a.nearestFolder(dir); folder == dir {
		return dir, "", nil
	}
	gone := a.tilde(dir) + " is gone"
	if dir == "" {
		gone = "Its folder is not on record"
	}
	if a.Accepts != nil && !a.Accepts(gone+". Use "+a.tilde(folder)+" instead?") {
		return "", "", fmt.Errorf("%s; create it again and retry", gone)
	}
	return folder, gone + ", so " + a.tilde(folder) + " is used.", nil
}

// Edit opens a folder or file in the user's editor.
func (a *Actor) Edit(ctx context.Context, path string) (string, error) {
	if err := a.ready(path); err != nil {
		return "", err
	}
	return "", a.Desktop.Edit(ctx, a.Library.Settings.Editor, path)
}

// Reveal shows a folder or file in the file manager.
func (a *Actor) Reveal(ctx context.Context, path string) (string, error) {
	if err := a.ready(path); err != nil {
		return "", err
	}
	return "", a.Desktop.Reveal(ctx, path)
}

func (a *Actor) ready(path string) error {
	if _, err := os.Stat(path); agent.Absent(err) {
		return fmt.Errorf("%s does not exist; the nearest folder that does is %s", a.tilde(path), a.Nearest(path))
	}
	return a.Library.Settings.Err()
}

// OpenPR shows a session's pull request in the browser.
func (a *Actor) OpenPR(ctx context.Context, e *library.Entry) (string, error) {
	if e.PRURL == "" {
		return "", fmt.Errorf("%s has no pull request", nameOf(e))
	}
	return "", a.Desktop.Open(ctx, e.PRURL)
}
