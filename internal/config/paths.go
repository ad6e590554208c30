package config

import (
	"errors"
	"path/filepath"
	"strings"
)

// Paths are where ccjump's own files live.
type Paths struct {
	Home     string
	Settings string // the file
	Cache    string // what can be made again
	Data     string // what the user stored
}

// Locate finds the paths. On a Mac they follow from HOME alone, because a launcher does not see
// the shell's variables and must find the same files.
func Locate(getenv func(string) string, goos string) (Paths, error) {
	home := filepath.Clean(getenv("HOME"))
	if !filepath.IsAbs(home) {
		return Paths{}, errors.New("HOME is not set to a folder, so ccjump cannot find your sessions")
	}
	under := func(variable, linux, darwin string) string {
		if goos == "darwin" {
			return filepath.Join(home, darwin, "ccjump")
		}
		if chosen := getenv(variable); filepath.IsAbs(chosen) {
			return filepath.Join(chosen, "ccjump")
		}
		return filepath.Join(home, linux, "ccjump")
	}
	return Paths{
		Home:     home,
		Settings: filepath.Join(home, ".config/ccjump/config.toml"),
		Cache:    under("XDG_CACHE_HOME", ".cache", "Library/Caches"),
		Data:     under("XDG_DATA_HOME", ".local/share", "Library/Application Support"),
	}, nil
}

// Expand replaces a leading ~ or $HOME, which no shell has seen in a setting.
func (p Paths) Expand(path string) string {
	for _, name := range [...]string{"~", "$HOME", "${HOME}"} {
		if rest, ok := strings.CutPrefix(path, name); ok && (rest == "" || rest[0] == '/') {
			return p.Home + rest
		}
	}
	return path
}
