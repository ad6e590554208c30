// Command pack turns cross-compiled binaries into the files of a release. `make workflow` and `make dist` run it.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	version := flag.String("version", "dev", "the version to stamp in")
	bin := flag.String("bin", "bin", "the `directory` that holds OS-ARCH/ccjump")
	out := flag.String("out", "dist", "the `directory` to write to")
	workflowOnly := flag.Bool("workflow-only", false, "write only the Alfred workflow")
	flag.Parse()

	r := release{version: *version, source: os.DirFS("."), binaries: os.DirFS(*bin)}
	write := r.writeAll
	if *workflowOnly {
		write = r.writeWorkflow
	}
	if err := write(*out); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}
