package main

import (
	"fmt"
	"io/fs"
	"path"

	"howett.net/plist"
)

const binaryName = "ccjump"

// workflowFiles are the contents of the Alfred workflow.
func (r release) workflowFiles() ([]file, error) {
	intel, err := r.binary("darwin-amd64")
	if err != nil {
		return nil, err
	}
	silicon, err := r.binary("darwin-arm64")
	if err != nil {
		return nil, err
	}
	binary, err := universal(intel, silicon)
	if err != nil {
		return nil, err
	}
	info, err := r.stampedInfo()
	if err != nil {
		return nil, fmt.Errorf("info.plist: %w", err)
	}
	files, err := r.collect(
		source{".", "icons/icon.png"},
		source{".", "workflow/alfred/first-run.sh"},
		source{".", "LICENSE"},
		source{"icons", "icons/*.png"},
	)
	return append(files, file{"info.plist", info}, file{binaryName, binary}), err
}

// raycastFiles are the script commands and the extension's sources, which Raycast builds on the user's Mac.
func (r release) raycastFiles() ([]file, error) {
	return r.collect(
		source{".", "LICENSE"},
		source{".", "docs/raycast.md"},
		source{"scripts", "workflow/raycast/scripts/*.sh"},
		source{"extension", "workflow/raycast/extension/*.json"},
		source{"extension/src", "workflow/raycast/extension/src/*.ts*"},
		source{"extension/assets", "workflow/raycast/extension/assets/*.png"},
	)
}

// platformFiles are the contents of one platform's archive.
func (r release) platformFiles(platform string) ([]file, error) {
	binary, err := r.binary(platform)
	if err != nil {
		return nil, err
	}
	files, err := r.collect(source{".", "README.md"}, source{".", "LICENSE"}, source{"docs", "docs/*.*"})
	return append(files, file{binaryName, binary}), err
}

func (r release) binary(platform string) ([]byte, error) {
	return fs.ReadFile(r.binaries, path.Join(platform, binaryName))
}

func (r release) stampedInfo() ([]byte, error) {
	data, err := fs.ReadFile(r.source, "info.plist")
	if err != nil {
		return nil, err
	}
	var info map[string]any
	if _, err := plist.Unmarshal(data, &info); err != nil {
		return nil, err
	}
	info["version"] = r.version
	return plist.MarshalIndent(info, plist.XMLFormat, "\t")
}

// source says that a folder of an archive holds the checkout's files that match a pattern.
type source struct{ folder, pattern string }

func (r release) collect(sources ...source) ([]file, error) {
	var files []file
	for _, s := range sources {
		names, err := fs.Glob(r.source, s.pattern)
		if err != nil {
			return nil, err
		}
		if len(names) == 0 {
			return nil, fmt.Errorf("no file matches %s: run from the root of the checkout", s.pattern)
		}
		for _, name := range names {
			data, err := fs.ReadFile(r.source, name)
			if err != nil {
				return nil, err
			}
			files = append(files, file{path.Join(s.folder, path.Base(name)), data})
		}
	}
	return files, nil
}
