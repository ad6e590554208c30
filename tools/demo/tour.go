package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"ccjump/internal/synth/sandbox"
)

// tour runs each command after printing it. It looks up the session whose id starts with invoices.
func tour(ctx context.Context, box *sandbox.Sandbox, invoices string, out io.Writer) error {
	for _, step := range []struct {
		purpose string
		args    []string
	}{
		{"Every session, with the one that needs you first", []string{"list"}},
		{"Find one by any words from the conversation", []string{"list", "rounding", "invoice"}},
		{"A typo is forgiven", []string{"list", "dealdock"}},
		{"Narrow it down with filters", []string{"list", "project:api", "since:7d"}},
		{"Read it", []string{"show", invoices}},
		{"Get the command that resumes it; `open` would run it in a new tab", []string{"copy", invoices, "--print"}},
		{"Where you have been working", []string{"projects"}},
	} {
		fmt.Fprintf(out, "# %s\n$ ccjump %s\n", step.purpose, commandLine(step.args...))
		cmd := box.Command(ctx, step.args...)
		cmd.Stdout, cmd.Stderr = out, os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("ccjump %s: %w", step.args[0], err)
		}
		fmt.Fprintln(out)
	}
	return nil
}
