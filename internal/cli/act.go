package cli

import (
	"context"
	"fmt"

	"ccjump/internal/action"
	"ccjump/internal/text"
)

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
