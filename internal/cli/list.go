package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"ccjump/internal/library"
	"ccjump/internal/render"
	"ccjump/internal/search"
	"ccjump/internal/session"
	"ccjump/internal/text"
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

func (f *searchFlags) remark(v *library.View, found int, watched bool) string {
	switch {
	case v.Behind:
		return "The index is catching up, so some may be missing."
	case v.Empty():
		return v.Advice()
	case found == 0 && f.Offset > 0:
		return "Nothing is left after that offset."
	case found == 0 && !f.All:
		return "Nothing matches. --all includes hidden and expired sessions."
	case found == 0:
		return "Nothing matches."
	case watched && f.Limit == library.DefaultLimit && found == int(f.Limit):
		return "There may be more; --limit 0 lists all."
	}
	return ""
}

type listCmd struct {
	searchFlags
	TSV bool `xor:"format" help:"Print id, state, title, project, branch, age and preview between tabs, for fzf and scripts."`
}

func (listCmd) Help() string {
	return example("ccjump list refresh token expires", `ccjump list '"rate limit"' -retry project:api since:1w`, "ccjump list --dir . --json")
}

func (c *listCmd) Run(ctx context.Context, a *app) error {
	var entries []library.Entry
	remark, err := c.search(ctx, a, func(v *library.View, q *search.Query, scope library.Scope) (_ int, err error) {
		entries, err = v.Sessions(q, scope)
		return len(entries), err
	})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return a.printJSON(orEmpty(entries))
	case c.TSV:
		return a.printTSV(entries)
	}
	return a.tell(remark, a.printSessions(entries))
}

func (a *app) printTSV(entries []library.Entry) error {
	out := bufio.NewWriter(a.Stdout)
	for i := range entries {
		s := &entries[i].Session
		fields := []string{s.ID, string(s.State), s.Title, s.Project, s.Branch, render.Age(s.LastActiveAt, a.Now()), cmp.Or(s.Snippet, s.LastPrompt)}
		fmt.Fprintln(out, strings.Join(fields, "\t"))
	}
	return out.Flush()
}

var stateStyles = map[session.State]style{session.Waiting: yellow, session.Working: blue, session.Idle: green, session.Closed: faint, session.Expired: faint}

const placeWidth = 32

func (a *app) printSessions(entries []library.Entry) error {
	t := a.newTable("ID", "STATE", "AGE", "PROJECT", "TITLE").numbers(2)
	for i, title := range library.DistinctTitles(entries) {
		s := &entries[i].Session
		t.add(row{
			cells: []cell{
				{entries[i].Ref, faint}, {string(s.State), stateStyles[s.State]}, {render.Age(s.LastActiveAt, a.Now()), faint},
				{truncate(render.Place(s), placeWidth), cyan}, {title, plain},
			},
			aside: text.Join(" · ", s.WaitingFor, render.Badges(s, a.Now())), below: render.Reason(s),
		})
	}
	return t.print()
}

type projectsCmd struct{ searchFlags }

func (projectsCmd) Help() string { return example("ccjump projects api") }

func (c *projectsCmd) Run(ctx context.Context, a *app) error {
	var projects []session.Project
	remark, err := c.search(ctx, a, func(v *library.View, q *search.Query, scope library.Scope) (_ int, err error) {
		projects, err = v.Projects(q, scope)
		return len(projects), err
	})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return a.printJSON(orEmpty(projects))
	}
	t := a.newTable("PROJECT", "SESSIONS", "AGE", "PATH").numbers(1, 2)
	for i := range projects {
		p := &projects[i]
		t.add(row{
			cells: []cell{
				{truncate(p.Name, placeWidth), cyan}, {strconv.Itoa(p.SessionCount), plain}, {render.Age(p.LastActiveAt, a.Now()), faint},
				{text.Tilde(p.Path, a.settings.Home), plain},
			},
			aside: render.ProjectBadges(p),
		})
	}
	return a.tell(remark, t.print())
}
