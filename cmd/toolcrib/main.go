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

// paceCollector lets a run take 168 MiB before it first collects, which an ordinary catalog never reaches. Beyond that, it
// leaves as much room for garbage as there is memory with pointers in it, since only that takes time to collect.
func paceCollector(struct{}) {
	const least, leastRoom = 168 << 20, 40 << 20
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	live, withPointers := int64(heap[0].Value.Uint64()), int64(heap[1].Value.Uint64())
	debug.SetMemoryLimit(max(least, live+max(leastRoom, withPointers*2/3)))
	// The next collection frees this pointer, which calls back here.
	runtime.AddCleanup(new(*byte), paceCollector, struct{}{})
}
