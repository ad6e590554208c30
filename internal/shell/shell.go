// Package shell writes command lines for the user's shell.
package shell

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	mvdan "mvdan.cc/sh/v3/shell"
)

// A Shell is the path or name of the user's shell. Any but fish and nushell is taken for POSIX.
type Shell string

// A Command is a program to run in a directory.
type Command struct {
	Dir     string
	Env     []string // K=V
	Program string   // the user's own setting, typed as it is so that aliases work
	Args    []string
}

// Line returns c as one line that is safe to type or paste: `cd <dir> && K=V program args`.
func (s Shell) Line(c Command) string {
	var words []string
	switch {
	case c.Dir == "":
	case s.is("nu"): // it has no &&, and stops at an error anyway
		words = append(words, "cd", s.Quote(c.Dir)+";")
	default:
		words = append(words, "cd", s.Quote(c.Dir), "&&")
	}
	for _, entry := range c.Env {
		name, value, _ := strings.Cut(entry, "=")
		words = append(words, name+"="+s.Quote(value))
	}
	words = append(words, c.Program)
	for _, arg := range c.Args {
		words = append(words, s.Quote(arg))
	}
	return strings.Join(words, " ")
}

// Interactive returns the argv that runs line with the user's PATH and aliases in force.
func (s Shell) Interactive(line string) []string { return []string{s.path(), "-i", "-c", line} }

// Tab returns the argv for a terminal that runs a program instead of taking typed text. As with
// typed text, a shell remains when line ends, so its last words can be read.
func (s Shell) Tab(line string, login bool) []string {
	start := []string{s.path(), "-i"}
	if login {
		start = append(start, "-l")
	}
	return append(start, "-c", line+"; "+s.Line(Command{Program: "exec", Args: start}))
}

func (s Shell) path() string { return cmp.Or(string(s), "/bin/sh") }

func (s Shell) is(name string) bool { return filepath.Base(string(s)) == name }

// Split cuts a setting into words as a POSIX shell would, expanding ~ and $VARIABLES. It runs nothing.
func Split(setting string) ([]string, error) {
	words, err := mvdan.Fields(setting, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot split %q into words: %w", setting, err)
	}
	return words, nil
}
