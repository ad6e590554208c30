package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"

	"ccjump/internal/library"
	"ccjump/internal/render"
	"ccjump/internal/search"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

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
