// Ccjump finds any Claude Code session from a few remembered words, and takes you to it.
package main

import (
	"context"
	"os"

	"ccjump/internal/cli"
)

// version is set by the linker.
var version = "dev"

func main() {
	os.Exit(cli.Run(context.Background(), cli.System(version), os.Args[1:]))
}
