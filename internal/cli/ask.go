package cli

import (
	"context"
	"fmt"
	"strings"

	"ccjump/internal/action"
	"ccjump/internal/agent"
	"ccjump/internal/text"
)

type askCmd struct {
	idArg
	Prompt []string `arg:"" help:"What to ask."`
	Fork   bool     `help:"Ask a copy, and leave the session as it is."`
	Allow  []string `sep:"none" placeholder:"TOOL" help:"Permit a tool for this run only. Repeat it for more."`
}

func (askCmd) Help() string {
	return example(`ccjump ask 10e2 "Which tests still fail?"`, `ccjump ask 10e2 --allow Edit "Fix the first one"`)
}

func (c askCmd) Run(ctx context.Context, a *app) error {
	e, err := a.library.Find(ctx, c.ID)
	if err != nil {
		return err
	}
	printer := replyPrinter{Env: a.Env, starting: "Starting " + e.Agent + " and its MCP servers"}
	question := action.Question{Prompt: strings.TrimSpace(strings.Join(c.Prompt, " ")), Fork: c.Fork, Allow: c.Allow}
	message, err := a.actor.Ask(ctx, &e, question, printer.hear)
	printer.pause()
	return a.tell(message, err)
}

// replyPrinter writes the reply to stdout as it comes, and what is being waited for to stderr.
type replyPrinter struct {
	Env
	starting string
	stop     func()
	midLine  bool
}

func (p *replyPrinter) hear(event agent.Event) {
	switch {
	case event.Launched && columns(p.Stderr) == 0:
		p.say(p.starting + "…")
	case event.Launched:
		p.await(p.starting)
	case event.Started:
		p.await("Waiting for the reply")
	case event.Tool != "":
		p.pause()
		p.say("▸ " + text.Flatten(event.Tool))
		p.await("Working")
	case event.Text != "":
		p.stopWaiting()
		fmt.Fprint(p.Stdout, text.Clean(event.Text))
		p.midLine = !strings.HasSuffix(event.Text, "\n")
	}
}

func (p *replyPrinter) await(what string) {
	p.pause()
	p.stop = spin(p.Stderr, what)
}

func (p *replyPrinter) stopWaiting() {
	if p.stop != nil {
		p.stop()
		p.stop = nil
	}
}

// pause leaves the cursor on an empty line.
func (p *replyPrinter) pause() {
	if p.stopWaiting(); p.midLine {
		fmt.Fprintln(p.Stdout)
		p.midLine = false
	}
}
