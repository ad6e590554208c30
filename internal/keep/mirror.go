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

	"github.com/google/renameio/v2"

	"ccjump/internal/jsonl"
)

// mirror makes the file at to equal to the one at from. A file that has only grown is appended to.
// Otherwise the old copy is set aside, since it may hold what the original has lost.
func (v Vault) mirror(from, to, id string) error {
	original, info, err := jsonl.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	kept, err := os.Stat(to)
	switch {
	case err != nil:
		err = v.replace(original, to, nil)
	case kept.Size() == info.Size() && kept.ModTime().Equal(info.ModTime()):
		return nil
	case startsWith(original, to, kept.Size()):
		err = extend(original, to, kept.Size())
	default:
		aside := filepath.Join(v.replacedDir(id), time.Now().UTC().Format("20060102T150405.000-")+filepath.Base(to))
		err = v.replace(original, to, func() error { return move(to, aside) })
	}
	if err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, info.ModTime())
}

// replace writes the whole copy before it calls makeWay, so that a full disk changes nothing.
func (v Vault) replace(original io.Reader, to string, makeWay func() error) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(to, renameio.WithTempDir(v.Dir), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // nothing is left to remove after a success
	if _, err = io.Copy(pending, original); err == nil && makeWay != nil {
		err = makeWay()
	}
	if err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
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

func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return os.Rename(from, to)
}

// putBack copies a file to where there is none. It appears whole, by a link, which unlike a
// rename never replaces a file that the agent wrote meanwhile.
func putBack(from, to string) error {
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
	pending, err := os.CreateTemp(filepath.Dir(to), ".ccjump-")
	if err != nil {
		return err
	}
	defer os.Remove(pending.Name())
	_, err = io.Copy(pending, kept)
	if err = cmp.Or(err, pending.Sync(), pending.Close()); err != nil {
		return err
	}
	if err := os.Link(pending.Name(), to); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
