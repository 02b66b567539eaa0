// Command toolcrib lints, prices and indexes the tools of MCP servers.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"

	"github.com/toolcrib/toolcrib/internal/source/live"
)

func main() {
	live.OwnAllChildren()
	isLongLived := slices.Contains(os.Args, "serve") || slices.Contains(os.Args, serviceCommand)
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" && !isLongLived {
		debug.SetGCPercent(-1)
		paceCollector(struct{}{})
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// paceCollector lets a run take 420 MiB before it collects, and beyond that 210 MiB less than the usual doubling. A run builds one
// tree and keeps it, so early collections free nothing, and late ones must come sooner to keep a large catalog's memory down.
func paceCollector(struct{}) {
	const least, spared = 420 << 20, 210 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(least, 2*int64(live[0].Value.Uint64())-spared))
	// The next collection frees this pointer, which calls back here.
	runtime.AddCleanup(new(*byte), paceCollector, struct{}{})
}
