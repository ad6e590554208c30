package cli

import (
	"context"

	"ccjump/internal/library"
	"ccjump/internal/search"
)

// searchFlags are shared by list and projects.
type searchFlags struct {
	Query       words `arg:"" optional:"" help:"Words, \"a phrase\", -word, and filters such as project:api, since:3d or is:live."`
	JSON        bool  `help:"Print JSON." xor:"format"`
	Limit       count `default:"40" placeholder:"N" help:"Print at most N rows; 0 for all. The default is 40."`
	Offset      count `placeholder:"N" help:"Skip the first N rows."`
	Dir         path  `placeholder:"PATH" help:"Only in this folder or below, and in its repository's worktrees."`
	NoWorktrees bool  `help:"With --dir, leave out the other worktrees."`
	All         bool  `help:"Include hidden and expired sessions."`
	NoWait      bool  `help:"Answer at once, even if the index is behind."`
}

// search runs find on the sessions. It returns what a person should know about the result.
func (f *searchFlags) search(ctx context.Context, a *app, find func(*library.View, *search.Query, library.Scope) (found int, err error)) (remark string, err error) {
	query, err := search.Parse(f.Query.String(), a.Now())
	if err != nil {
		return "", err
	}
	scope := library.Scope{All: f.All, NoWorktrees: f.NoWorktrees, Offset: int(f.Offset), Limit: int(f.Limit)}
	if f.Dir != "" {
		if scope.Dir, err = f.Dir.absolute(a); err != nil {
			return "", err
		}
	}
	err = a.read(ctx, library.Freshness{Instant: f.NoWait}, func(v *library.View) error {
		found, err := find(v, &query, scope)
		if query.Hint == "" {
			remark = f.remark(v, found, a.isTerminal(a.Stdout))
		}
		return err
	})
	a.say(query.Hint)
	return remark, err
}

func (f *searchFlags) remark(v *library.View, found int, onTerminal bool) string {
	switch {
	case v.Behind:
		return "The index is catching up, so some may be missing."
	case v.Empty():
		return v.Advice()
	case found == 0 && f.Offset > 0:
		return "Nothing is left after that offset."
	case found == 0 && !f.All:
		return "Nothing matches. --all includes hidden and expired sessions, and `ccjump help` lists the commands."
	case found == 0:
		return "Nothing matches."
	case onTerminal && f.Limit == library.DefaultLimit && found == int(f.Limit):
		return "There may be more; --limit 0 lists all."
	}
	return ""
}
