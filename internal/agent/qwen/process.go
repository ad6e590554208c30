package qwen

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
	"ccjump/internal/agent/dialect"
)

// Running implements agent.Processes. A record has no status, and its name is filler that ignores
// /rename. It also holds a secret, ipcToken, which must never be read.
func (Agent) Running(dir string) ([]agent.Instance, bool) {
	instances, _ := dialect.ReadInstances(filepath.Join(dir, "sessions"), func(record gjson.Result, instance *agent.Instance) {
		_, instance.StartToken, _ = strings.Cut(instance.StartToken, ":") // after the boot id; null on macOS
		kind := record.Get("kind").Str
		instance.InTerminal = kind == "tui" || kind == ""
	})
	return instances, true // without the folder too, since Recognise would add nothing
}

// Recognise implements agent.Processes. One session is three node processes with the same
// arguments, so a command line never identifies it.
func (Agent) Recognise([]string) (agent.Instance, bool) { return agent.Instance{}, false }
