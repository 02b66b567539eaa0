// Command toolcrib lints, prices and indexes the tools of MCP servers.
package main

import (
	"os"
	"runtime/debug"
)

func main() {
	// A run builds one tree and keeps it, so early collections would find nothing to free.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(200)
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
