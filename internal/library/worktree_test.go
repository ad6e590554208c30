package library

import (
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"ccjump/internal/synth"
)

// addWorktree writes what `git worktree add` would.
func (f *fixture) addWorktree(gitDir, name, dir string) {
	own := gitDir + "/worktrees/" + name
	f.write(own+"/gitdir", f.home+"/"+dir+"/.git\n")
	f.write(own+"/commondir", "../..\n")
	f.write(dir+"/.git", "gitdir: "+f.home+"/"+own+"\n")
}

func TestDir(t *testing.T) {
	const removed = "api/.claude/worktrees/removed"
	f := newFixture(t)
	f.write("api/.git/HEAD", "")
	f.addWorktree("api/.git", "beside", "beside")
	f.addWorktree("api/.git", "nested", "api/nested")
	f.addWorktree("bare.git", "one", "one")
	f.addWorktree("bare.git", "two", "two")
	must(t, os.Symlink("api", f.home+"/link"))
	cafe := norm.NFD.String("café")
	for i, dir := range []string{"api", "api/web", "api/nested", removed, "beside", "beside/web", "api-docs", "one", "two", cafe} {
		f.add(dir, synth.Header{Cwd: f.home + "/" + dir, Start: f.now.Add(-time.Duration(i+1) * time.Hour)})
	}
	const repository = "api api/web api/nested " + removed + " beside beside/web"
	for dir, want := range map[string]struct{ with, without string }{
		"api":     {repository, "api api/web"},
		"api/":    {repository, "api api/web"},
		"link":    {repository, "api api/web"},
		"beside":  {repository, "beside beside/web"},
		"api/web": {"api/web beside/web", "api/web"},
		"one":     {"one two", "one"},
		"café":    {cafe, cafe},
		"nowhere": {},
	} {
		f.lists("", Scope{Dir: f.home + "/" + dir}, strings.Fields(want.with)...)
		f.lists("", Scope{Dir: f.home + "/" + dir, NoWorktrees: true}, strings.Fields(want.without)...)
	}
}
