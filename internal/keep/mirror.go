package keep

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"ccjump/internal/jsonl"
)

// mirror makes the file at to equal to the one at from. A file that has only grown is appended to.
// Otherwise the old copy goes to asideDir, since it may hold what the original has lost.
func (w writer) mirror(from, to, asideDir string) error {
	original, info, err := jsonl.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	kept, err := os.Stat(to)
	switch {
	case err != nil:
		err = w.replace(original, to, "")
	case kept.Size() == info.Size() && kept.ModTime().Equal(info.ModTime()):
		return nil
	case startsWith(original, to, kept.Size()):
		err = extend(original, to, kept.Size())
	default:
		aside := filepath.Join(asideDir, time.Now().UTC().Format("20060102T150405.000-")+filepath.Base(to))
		err = w.replace(original, to, aside)
	}
	if err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, info.ModTime())
}

// extend may be cut short at any point, and still leaves the start of the original.
func extend(original *os.File, to string, size int64) error {
	kept, err := os.OpenFile(to, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if _, err = original.Seek(size, io.SeekStart); err == nil {
		_, err = io.Copy(kept, original)
	}
	return cmp.Or(err, kept.Sync(), kept.Close())
}

func startsWith(original io.ReaderAt, path string, size int64) bool {
	kept, err := os.Open(path)
	if err != nil {
		return false
	}
	defer kept.Close()
	const block = 256 << 10
	ours, theirs := make([]byte, block), make([]byte, block)
	for at := int64(0); at < size; at += block {
		n, _ := kept.ReadAt(ours, at)
		if m, _ := original.ReadAt(theirs[:n], at); n == 0 || !bytes.Equal(ours[:n], theirs[:m]) {
			return false
		}
	}
	return true
}

// partialName is that of a file in the agent's folder while it is being put back.
const partialName = ".ccjump-partial"

// putBack copies a file to where there is none. It appears whole, by a link, which unlike a
// rename never replaces a file that the agent wrote meanwhile.
func putBack(from, to string) error {
	partial := filepath.Join(filepath.Dir(to), partialName)
	os.Remove(partial) // left by a kill, perhaps as a second link to a file in use
	if _, err := os.Lstat(to); err == nil {
		return nil
	}
	kept, err := os.Open(from)
	if err != nil {
		return err
	}
	defer kept.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	pending, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	_, err = io.Copy(pending, kept)
	if err = cmp.Or(err, pending.Sync(), pending.Close()); err != nil {
		return err
	}
	if err := os.Link(partial, to); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
