package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

const (
	workflowName  = "ccjump.alfredworkflow"
	raycastName   = "ccjump-raycast"
	checksumsName = "SHA256SUMS"
)

var platforms = []string{"darwin-amd64", "darwin-arm64", "linux-amd64", "linux-arm64"}

// release is one version of the product, ready to be packed.
type release struct {
	version  string
	source   fs.FS // the checkout
	binaries fs.FS // OS-ARCH/ccjump for each platform
}

func (r release) writeWorkflow(dir string) error {
	workflow, err := r.workflow()
	if err != nil {
		return err
	}
	return write(dir, workflow)
}

// writeAll writes every download, their checksums, and the Raycast folder unpacked for use in place.
func (r release) writeAll(dir string) error {
	workflow, err := r.workflow()
	if err != nil {
		return err
	}
	raycastFolder, err := r.raycastFiles()
	if err != nil {
		return err
	}
	raycast, err := tarball(raycastName, raycastFolder)
	if err != nil {
		return err
	}
	downloads := []file{workflow, {raycastName + ".tar.gz", raycast}}
	for _, platform := range platforms {
		archive, err := r.archive(platform)
		if err != nil {
			return err
		}
		downloads = append(downloads, archive)
	}
	if err := write(filepath.Join(dir, raycastName), raycastFolder...); err != nil {
		return err
	}
	return write(dir, append(downloads, checksums(downloads))...)
}

func (r release) workflow() (file, error) {
	files, err := r.workflowFiles()
	if err != nil {
		return file{}, err
	}
	data, err := zipped(files)
	return file{workflowName, data}, err
}

func (r release) archive(platform string) (file, error) {
	files, err := r.platformFiles(platform)
	if err != nil {
		return file{}, err
	}
	folder := binaryName + "-" + platform
	data, err := tarball(folder, files)
	return file{folder + ".tar.gz", data}, err
}

// checksums is in the format that `shasum -c` reads.
func checksums(files []file) file {
	var lines []byte
	for _, f := range files {
		lines = fmt.Appendf(lines, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	return file{checksumsName, lines}
}

func write(dir string, files ...file) error {
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := renameio.WriteFile(path, f.data, f.mode()); err != nil {
			return err
		}
	}
	return nil
}
