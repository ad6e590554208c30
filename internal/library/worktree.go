package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ccjump/internal/index"
)

// within returns the test of whether a session ran in dir or below it, or with worktrees in
// that part of another worktree of the same repository.
func within(dir string, worktrees bool) func(*index.Card) bool {
	dirs := []string{dir}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil { // agents record the resolved path
		dir = resolved
		dirs = append(dirs, resolved)
	}
	var nested []string
	top, all := worktreesOf(dir)
	for _, other := range all {
		switch {
		case other == top:
		case worktrees:
			dirs = append(dirs, other+strings.TrimPrefix(dir, top))
		case inside(other, dir):
			nested = append(nested, other)
		}
	}
	under := func(path string, dirs []string) bool {
		return slices.ContainsFunc(dirs, func(dir string) bool { return inside(path, dir) })
	}
	for _, list := range [][]string{dirs, nested} {
		for i := range list {
			list[i] = index.Canonical(list[i])
		}
	}
	return func(card *index.Card) bool {
		// The agent's own worktrees are known by their paths, even after they are removed.
		inAgentWorktree := card.ProjectDir() != card.Cwd && under(card.ProjectDir(), dirs)
		return under(card.Cwd, dirs) && !under(card.Cwd, nested) && (worktrees || !inAgentWorktree)
	}
}

func inside(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// worktreesOf returns the top of the git worktree that holds dir, and the tops of all its
// repository's worktrees. It reads git's own files, as `git worktree list` would.
func worktreesOf(dir string) (top string, all []string) {
	for top = dir; ; top = filepath.Dir(top) {
		if _, err := os.Stat(filepath.Join(top, ".git")); err == nil {
			break
		}
		if top == filepath.Dir(top) {
			return "", nil
		}
	}
	common := filepath.Join(top, ".git")
	if own, linked := pointer(common, "gitdir:"); linked {
		if common, linked = pointer(filepath.Join(own, "commondir"), ""); !linked {
			common = own // a submodule
		}
	}
	if filepath.Base(common) == ".git" {
		all = append(all, filepath.Dir(common))
	}
	names, _ := os.ReadDir(filepath.Join(common, "worktrees"))
	for _, name := range names {
		if dotGit, ok := pointer(filepath.Join(common, "worktrees", name.Name(), "gitdir"), ""); ok {
			all = append(all, filepath.Dir(dotGit))
		}
	}
	return top, all
}

// pointer reads a file of git's that holds a path, which may be relative to the file.
func pointer(file, label string) (string, bool) {
	data, err := os.ReadFile(file)
	path := strings.TrimSpace(strings.TrimPrefix(string(data), label))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return filepath.Clean(path), err == nil
}
