package cli

import (
	"context"
	"errors"
	"io"

	"ccjump/internal/library"
	"ccjump/internal/render"
)

type showCmd struct {
	idArg
	JSON   bool   `help:"Print the messages as JSON."`
	Format string `enum:"text,md,html" default:"text" help:"text, md or html."`
	Limit  count  `placeholder:"N" help:"Print at most N messages."`
	Offset count  `placeholder:"N" xor:"start" help:"Skip the first N messages."`
	Last   count  `placeholder:"N" xor:"start" help:"Print only the last N messages."`
	Full   bool   `help:"Reach back across compactions."`
}

func (showCmd) Help() string {
	return example("ccjump show 10e2 --last 10", "ccjump show 10e2 --full --format md > login.md")
}

func (c showCmd) Validate() error {
	if c.JSON && c.Format != "text" {
		return errors.New("give either --json or --format")
	}
	return nil
}

func (c showCmd) Run(ctx context.Context, a *app) error {
	tuneForCommand(showMemory) // first, since finding it may index it
	e, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	write := map[string]func(io.Writer, render.Page) error{"text": render.Text, "md": render.Markdown, "html": render.HTML}[c.Format]
	if c.JSON {
		write = render.JSON
	}
	extent := library.Extent{Full: c.Full, Offset: int(c.Offset), Limit: int(c.Limit), Last: int(c.Last)}
	return a.library.Show(ctx, e, extent, func(page render.Page) error { return write(a.Stdout, page) })
}
