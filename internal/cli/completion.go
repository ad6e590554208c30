package cli

import (
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"ccjump/internal/library"
	"ccjump/internal/search"
	"ccjump/internal/terminal"
	"ccjump/internal/text"
)

// The scripts only pass the words so far to __complete, so they never fall behind the commands.
//
//go:embed completion
var completionScripts embed.FS

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (completionCmd) Help() string { return example(`eval "$(ccjump completion zsh)"`) }

func (c completionCmd) Run(env Env) error {
	script, err := completionScripts.ReadFile("completion/ccjump." + c.Shell)
	if err == nil {
		_, err = env.Stdout.Write(script)
	}
	return err
}

type completeCmd struct {
	Words []string `arg:"" help:"The words after ccjump; the last is the one being typed."`
}

func (completeCmd) Help() string { return example(`ccjump __complete -- open ""`) }

// candidate is a word that could be meant, and what it stands for.
type candidate struct{ word, meaning string }

// Run prints a candidate to a line. With none, the shell offers files.
func (c completeCmd) Run(ctx context.Context, a *app, parsed *kong.Context) error {
	typed := c.Words[len(c.Words)-1]
	for _, candidate := range c.candidates(ctx, a, parsed.Model.Node) {
		if strings.HasPrefix(candidate.word, typed) {
			fmt.Fprintf(a.Stdout, "%s\t%s\n", candidate.word, candidate.meaning)
		}
	}
	return nil
}

func (c completeCmd) candidates(ctx context.Context, a *app, root *kong.Node) (found []candidate) {
	before, typed := c.Words[:len(c.Words)-1], c.Words[len(c.Words)-1]
	command := root.DefaultCmd
	if at := slices.IndexFunc(root.Children, func(node *kong.Node) bool { return node.Name == c.Words[0] }); at >= 0 && len(before) > 0 {
		command = root.Children[at]
	}
	flags := slices.Concat(command.AllFlags(true)...)
	switch {
	case strings.HasPrefix(typed, "-"):
		for _, flag := range flags {
			found = append(found, candidate{"--" + flag.Name, flag.Help})
		}
		return found
	case len(before) == 0:
		for _, node := range root.Leaves(true) {
			found = append(found, candidate{node.Name, node.Help})
		}
		return found
	}
	if at := slices.IndexFunc(flags, func(flag *kong.Flag) bool { return "--"+flag.Name == before[len(before)-1] && !flag.IsBool() }); at >= 0 {
		return valuesOf(ctx, a, flags[at].Value, typed)
	}
	if len(command.Positional) == 0 {
		return nil
	}
	return valuesOf(ctx, a, command.Positional[0], typed)
}

func valuesOf(ctx context.Context, a *app, value *kong.Value, typed string) (found []candidate) {
	var words []string
	switch {
	case value.Name == "id":
		return sessionCandidates(ctx, a, typed)
	case value.Name == "terminal":
		words = terminal.Names()
	case value.Enum != "":
		words = value.EnumSlice()
	}
	for _, word := range words {
		found = append(found, candidate{word: word})
	}
	return found
}

func sessionCandidates(ctx context.Context, a *app, typed string) (found []candidate) {
	query, err := search.Parse("id:"+typed, a.Now())
	if err != nil {
		return nil
	}
	var entries []library.Entry
	// A complaint would land in the middle of the user's command line.
	_ = a.library.Read(ctx, library.Freshness{Instant: true}, func(v *library.View) (err error) {
		entries, err = v.Sessions(&query, library.Scope{Limit: library.DefaultLimit})
		return err
	})
	for i := range entries {
		e := &entries[i]
		found = append(found, candidate{e.ID[:max(len(e.Ref), len(typed))], text.Join(" · ", text.Line(e.Title, 60), e.Project)})
	}
	return found
}
