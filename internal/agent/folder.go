package agent

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Transcripts lists the transcripts in a folder of dir, relative to dir.
func Transcripts(dir, folder string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(dir, folder))
	if Absent(err) {
		return nil, nil
	}
	var transcripts []string
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), transcriptSuffix); ok && IsID(id) {
			transcripts = append(transcripts, folder+"/"+entry.Name())
		}
	}
	return transcripts, err
}

// Subfolders lists the folders in dir/parent, relative to dir. Symbolic links are followed, and
// left out where they lead to a folder that is listed already.
func Subfolders(dir, parent string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(dir, parent))
	if Absent(err) {
		return nil, nil
	}
	var folders, targets []string
	for _, entry := range entries {
		folder := parent + "/" + entry.Name()
		if entry.Type()&fs.ModeSymlink != 0 {
			target, err := filepath.EvalSymlinks(filepath.Join(dir, folder))
			siblings, _ := filepath.EvalSymlinks(filepath.Join(dir, parent))
			if err != nil || filepath.Dir(target) == siblings || slices.Contains(targets, target) {
				continue
			}
			if info, err := os.Stat(target); err != nil || !info.IsDir() {
				continue
			}
			targets = append(targets, target)
		} else if !entry.IsDir() {
			continue
		}
		folders = append(folders, folder)
	}
	return folders, err
}

// FilesUnder lists the regular files below dir, which need not exist.
func FilesUnder(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var files []string
	for _, entry := range entries {
		if path := dir + "/" + entry.Name(); entry.IsDir() {
			files = append(files, FilesUnder(path)...)
		} else if entry.Type().IsRegular() {
			files = append(files, path)
		}
	}
	return files
}

// Absent reports whether err only says that nothing is at a path.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}
