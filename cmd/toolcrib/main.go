// Command toolcrib lints, prices and indexes the tools of MCP servers.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
)

func main() {
	// A run builds one tree and keeps it, so early collections free nothing, while late ones must be frequent to keep
	// a large catalog's memory down. The ballast, whose pages are never touched, makes the heap grow by 128 MiB plus half.
	var ballast []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" && !slices.Contains(os.Args, "serve") {
		debug.SetGCPercent(50)
		ballast = make([]byte, 256<<20)
	}
	status := run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
