package cli

import (
	"context"
	"strings"

	"ccjump/workflow/alfred"
)

type alfredCmd struct {
	Projects bool     `help:"List projects rather than sessions."`
	Query    []string `arg:"" optional:"" help:"What has been typed."`
}

func (alfredCmd) Help() string { return example(`ccjump alfred -- "login flow"`) }

// parseKeystroke reads `alfred [--projects] [--] [QUERY]`, where whatever was typed is the query.
func parseKeystroke(args []string) (cmd alfredCmd, ok bool) {
	take := func(word string) bool {
		if len(args) == 0 || args[0] != word {
			return false
		}
		args = args[1:]
		return true
	}
	if !take("alfred") || take("--help") || take("-h") {
		return cmd, false
	}
	cmd.Projects = take("--projects")
	take("--")
	cmd.Query = args
	return cmd, true
}

func (c alfredCmd) Run(ctx context.Context, env Env) error {
	tuneForKeystroke()
	a, err := newApp(env)
	if err != nil {
		return alfred.Failure(err).Send(env.Stdout)
	}
	return alfred.Filter(ctx, a.actor, strings.Join(c.Query, " "), c.Projects).Send(env.Stdout)
}
