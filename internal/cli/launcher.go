package cli

import (
	"context"
	"fmt"
	"strings"

	"ccjump/internal/action"
	"ccjump/internal/text"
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

type actCmd struct {
	Verb action.Verb `arg:""`
	Ref  string      `arg:""`
}

func (actCmd) Help() string { return example("ccjump act -- open 10e2") }

// Run prints the text of a notification, or nothing for none. Launchers have no other channel, so a failure goes there too.
func (c actCmd) Run(ctx context.Context, env Env) error {
	a, err := newApp(env)
	var message string
	if err == nil {
		message, err = a.actor.Do(ctx, c.Verb, c.Ref)
	}
	if err != nil {
		message = "Failed: " + err.Error()
	}
	_, err = fmt.Fprint(env.Stdout, text.Flatten(message))
	return err
}
