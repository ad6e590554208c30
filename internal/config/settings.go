// Package config reads the user's settings and knows where ccjump's files live.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"ccjump/internal/shell"
	"ccjump/internal/terminal"
)

// Settings are the user's choices, with the defaults filled in.
type Settings struct {
	Paths
	Terminal       string
	Window         bool
	LaunchTemplate string
	Editor         string
	Shell          shell.Shell
	ClaudeDir      string
	Accounts       []Account
	Claude, Qwen   Program
	Preview        Preview
	KeepAll        bool
	ProcessScan    bool

	// Problems name each key or value that was wrong, and so was passed over.
	Problems []error
}

// Account is a further Claude Code folder.
type Account struct{ Name, Dir string }

// Program is how the user starts an agent.
type Program struct {
	Command string // as typed in a shell
	Args    []string
}

// Preview is which prompts a row shows.
type Preview string

// The previews.
const (
	FirstPrompt Preview = "first"
	LastPrompt  Preview = "last"
	BothPrompts Preview = "both"
)

// setting is one key. Its value is a string, or from the file any TOML value.
type setting struct {
	key string
	set func(value any) error
}

func (s *Settings) table() []setting {
	return []setting{
		{"terminal", oneOf(terminal.Names(), func(v string) { s.Terminal = v })},
		{"open_in", oneOf([]string{"tab", "window"}, func(v string) { s.Window = v == "window" })},
		{"launch_template", anyText(&s.LaunchTemplate)},
		{"editor", anyText(&s.Editor)},
		{"shell", anyText(&s.Shell)},
		{"claude_dir", func(v any) error { return s.folder(v, &s.ClaudeDir) }},
		{"accounts", s.setAccounts},
		{"claude_command", anyText(&s.Claude.Command)},
		{"claude_args", words(&s.Claude.Args)},
		{"qwen_command", anyText(&s.Qwen.Command)},
		{"qwen_args", words(&s.Qwen.Args)},
		{"preview", oneOf([]string{"first", "last", "both"}, func(v string) { s.Preview = Preview(v) })},
		{"keep_all", onOff(&s.KeepAll)},
		{"process_scan", onOff(&s.ProcessScan)},
	}
}

// Variable is the name in the environment of a setting's key.
func Variable(key string) string { return "CCJUMP_" + strings.ToUpper(key) }

// Keys lists the settings.
func Keys() []string {
	var keys []string
	for _, setting := range new(Settings).table() {
		keys = append(keys, setting.key)
	}
	return keys
}

// Variables lists all that Load reads from the environment, apart from HOME and SHELL.
func Variables() []string {
	names := []string{claudeVariable}
	for _, key := range Keys() {
		names = append(names, Variable(key))
	}
	return names
}

const claudeVariable = "CLAUDE_CONFIG_DIR"

// Load reads the settings: a variable wins over the file, and the file over the default.
func Load(paths Paths, getenv func(string) string, goos string) *Settings {
	s := &Settings{
		Paths: paths, Terminal: terminal.Auto, Shell: loginShell(getenv, goos), Preview: LastPrompt, ProcessScan: true,
		ClaudeDir: filepath.Join(paths.Home, ".claude"), Claude: Program{Command: "claude"}, Qwen: Program{Command: "qwen"},
	}
	file, err := readFile(paths.Settings)
	if err != nil {
		s.Problems = append(s.Problems, err)
	}
	for _, setting := range s.table() {
		if value, ok := file[setting.key]; ok && strings.TrimSpace(fmt.Sprint(value)) != "" {
			s.note(setting.key+" in "+paths.Settings, setting.set(value))
		}
		delete(file, setting.key)
	}
	for _, key := range slices.Sorted(maps.Keys(file)) {
		s.note(paths.Settings, fmt.Errorf("%q is not a setting; they are %s", key, strings.Join(Keys(), ", ")))
	}
	if dir := getenv(claudeVariable); dir != "" {
		s.ClaudeDir, err = filepath.Abs(paths.Expand(dir))
		s.note(claudeVariable, err)
	}
	for _, setting := range s.table() {
		if value := strings.TrimSpace(getenv(Variable(setting.key))); value != "" {
			s.note(Variable(setting.key), setting.set(value))
		}
	}
	return s
}

func loginShell(getenv func(string) string, goos string) shell.Shell {
	usual := "/bin/sh"
	if goos == "darwin" {
		usual = "/bin/zsh"
	}
	return shell.Shell(cmp.Or(getenv("SHELL"), usual))
}

// Err joins the problems.
func (s *Settings) Err() error { return errors.Join(s.Problems...) }

func (s *Settings) note(where string, err error) {
	if err != nil {
		s.Problems = append(s.Problems, fmt.Errorf("%s: %w", where, err))
	}
}
