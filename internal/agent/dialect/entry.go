// Package dialect reads the parts of Claude Code's files and command line that other agents have adopted.
package dialect

import (
	"github.com/tidwall/gjson"

	"ccjump/internal/agent"
)

// ReadKey reads a top-level key that places a line in its conversation, and passes over any other.
func ReadKey(key string, value gjson.Result, e *agent.Entry) {
	switch key {
	case "uuid":
		e.UUID = value.Str
	case "parentUuid":
		e.Parent = value.Str
	case "timestamp":
		e.Time = ParseTime(value)
	case "cwd":
		e.Cwd = value.Str
	case "gitBranch":
		e.Branch = value.Str
	case "isSidechain":
		e.Side = e.Side || value.Bool()
	}
}
