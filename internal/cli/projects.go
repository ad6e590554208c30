package cli

import (
	"context"
	"strconv"

	"ccjump/internal/library"
	"ccjump/internal/render"
	"ccjump/internal/search"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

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
