package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ccjump/internal/library"
	"ccjump/internal/render"
	"ccjump/internal/text"
)

// Export saves a session as Markdown in the Downloads folder, and shows it there.
func (a *Actor) Export(ctx context.Context, e *library.Entry) (string, error) {
	file, err := createNew(filepath.Join(a.Library.Settings.Home, "Downloads"), fileName(e), ".md")
	if err != nil {
		return "", err
	}
	err = a.Library.Show(ctx, e, library.Extent{Files: true}, func(page render.Page) error { return render.Markdown(file, page) })
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(file.Name())
		return "", err
	}
	_ = a.Desktop.Reveal(ctx, file.Name()) // the message says where it is
	return "Saved " + a.tilde(file.Name()), nil
}

func fileName(e *library.Entry) string {
	var words []string
	for _, word := range text.Words(text.Line(e.Title, 40)) {
		words = append(words, strings.ToLower(word))
	}
	return strings.Join(append(words, e.Ref), "-")
}

// createNew numbers the name if need be: an earlier export may have been edited since.
func createNew(dir, name, extension string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	for number, suffix := 2, ""; ; number++ {
		file, err := os.OpenFile(filepath.Join(dir, name+suffix+extension), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
		suffix = fmt.Sprint("-", number)
	}
}
