package cli

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// words are the user's own: a query, or a prompt.
type words []string

// shield keeps one of them, such as a query's -word, from being read as short flags. No argument can hold it.
const shield = "\x00"

func (w words) String() string { return strings.ReplaceAll(strings.Join(w, " "), shield, "") }

// adapt rewrites what the parser would misread: `help [COMMAND]`, and words that start with a dash.
func adapt(root *kong.Node, args []string) []string {
	named := func(name string) *kong.Node {
		if at := slices.IndexFunc(root.Children, func(node *kong.Node) bool { return node.Name == name }); at >= 0 {
			return root.Children[at]
		}
		return nil
	}
	command, args := root.DefaultCmd, slices.Clone(args)
	switch {
	case len(args) == 0:
	case args[0] == "help" && (len(args) == 1 || len(args) == 2 && named(args[1]) != nil):
		return append(args[1:], "--help")
	case named(args[0]) != nil:
		command = named(args[0])
	}
	if slices.ContainsFunc(command.Positional, takesWords) {
		shieldWords(command.Flags, args)
	}
	return args
}

func takesWords(value *kong.Value) bool {
	_, ok := value.Target.Interface().(words)
	return ok
}

func shieldWords(flags []*kong.Flag, args []string) {
	for i, arg := range args {
		isValue := i > 0 && slices.ContainsFunc(flags, func(flag *kong.Flag) bool { return "--"+flag.Name == args[i-1] && !flag.IsBool() })
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && arg != "-h" && !isValue {
			args[i] = shield + arg
		}
	}
}

// path is a folder or file as the user typed it.
type path string

// absolute takes ~ from HOME, where the parser's own expansion would ask the user database.
func (p path) absolute(a *app) (string, error) { return filepath.Abs(a.settings.Expand(string(p))) }

// count is a number that cannot be negative.
type count int

func (c count) Validate() error {
	if c < 0 {
		return errors.New("cannot be negative")
	}
	return nil
}
