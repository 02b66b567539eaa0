// Command toolcrib lints, prices and indexes the tools of MCP servers.
package main

import (
	"os"
	"slices"

	"github.com/toolcrib/toolcrib/internal/source/live"
)

func main() {
	live.OwnAllChildren()
	isLongLived := slices.Contains(os.Args, "serve") || slices.Contains(os.Args, serviceCommand)
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" && !isLongLived {
		startPacing()
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
