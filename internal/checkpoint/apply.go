package checkpoint

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

var errChangedMeanwhile = errors.New("another program has just changed it")

// Apply saves the files of the plan in undoDir and then changes them. It returns the steps, each
// with its own Err: one that fails leaves its file as it was and does not stop the others.
// The error is about undoDir. If it comes with no steps, no file was changed.
func (p Plan) Apply(undoDir string) ([]Step, error) {
	steps := slices.Clone(p.Steps)
	if !slices.ContainsFunc(steps, pending) {
		return steps, nil
	}
	unlock, err := lock(undoDir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	undo, err := newRecord(undoDir)
	if err != nil {
		return nil, fmt.Errorf("cannot save the current files: %w", err)
	}

	saved := make([]savedFile, len(steps))
	for i, step := range steps {
		if pending(step) {
			saved[i], steps[i].Err = undo.save(i+1, step.Path)
		}
	}
	undo.Files, undo.Unfinished = unfailed(steps, saved), p.undoes
	if err := undo.write(); err != nil {
		os.RemoveAll(undo.dir)
		return nil, fmt.Errorf("cannot save the current files: %w", err)
	}

	for i, step := range steps {
		if pending(step) {
			steps[i].Err = reason(p.change(step.want, saved[i].info))
		}
	}
	undo.Files = unfailed(steps, saved)
	undo.Unfinished = p.undoes && len(undo.Files) < len(steps)
	if len(undo.Files) == 0 { // it would hide the record before it
		return steps, os.RemoveAll(undo.dir)
	}
	return steps, undo.write()
}

func pending(step Step) bool { return step.Err == nil }

func unfailed(steps []Step, saved []savedFile) []target {
	var targets []target
	for i, step := range steps {
		if step.Err == nil {
			targets = append(targets, saved[i].target)
		}
	}
	return targets
}

func lock(undoDir string) (unlock func(), err error) {
	if err := os.MkdirAll(undoDir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot save the current files: %w", err)
	}
	held := flock.New(filepath.Join(undoDir, "lock"))
	switch locked, err := held.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot save the current files: %w", err)
	case !locked:
		return nil, errors.New("another rewind of this session is running")
	}
	return func() { held.Close() }, nil
}

// change makes a path hold what is wanted. saved describes what it held when it was saved, nil for nothing.
func (p Plan) change(want target, saved fs.FileInfo) error {
	if now, _ := os.Lstat(want.Path); !unchanged(saved, now) {
		return errChangedMeanwhile
	}
	if want.absent() {
		if saved == nil {
			return nil
		}
		return os.Remove(want.Path)
	}
	backup, err := openBackup(p.backupDir, want.Backup)
	if err != nil {
		return err
	}
	defer backup.close()
	if err := os.MkdirAll(filepath.Dir(want.Path), 0o777); err != nil {
		return err
	}
	switch {
	case want.Link != "":
		return renameio.Symlink(want.Link, want.Path)
	case saved != nil && saved.Mode().IsRegular():
		return replace(want.Path, backup.reader(), saved.Mode())
	}
	return replace(want.Path, backup.reader(), backup.info.Mode())
}

func unchanged(before, now fs.FileInfo) bool {
	if before == nil || now == nil {
		return before == now
	}
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// replace gives path its new content in one step, or leaves it alone.
func replace(path string, content io.Reader, mode fs.FileMode) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(mode))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	if _, err := io.Copy(file, content); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
