package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// A command runs for a moment and then exits, so collecting garbage early only wastes time. It is left to pile up to
// an allowance, which an ordinary catalog never reaches.
const (
	usualAllowance = 420 << 20
	// These are for commands that take servers in turn, and so can stay this small on a very large catalog.
	checkingAllowance = 166 << 20
	buildingAllowance = 260 << 20
)

// allowance is zero if Go's own pacing is in force.
var allowance atomic.Int64

func startPacing() {
	allowance.Store(usualAllowance)
	debug.SetGCPercent(-1)
	afterCollection(struct{}{})
}

func lowerAllowance(bytes int64) {
	if allowance.CompareAndSwap(usualAllowance, bytes) {
		setMemoryLimit()
	}
}

func afterCollection(struct{}) {
	setMemoryLimit()
	// The next collection frees this pointer, which calls back here.
	runtime.AddCleanup(new(*byte), afterCollection, struct{}{})
}

// setMemoryLimit goes past the allowance once live data fills it. The room that it then leaves for garbage grows with
// the memory that holds pointers, since only that takes time to collect.
func setMemoryLimit() {
	// The limit also covers the runtime's own memory, which takes about half of this.
	const leastRoom = 48 << 20
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	live := int64(heap[0].Value.Uint64())
	withPointers := min(live, int64(heap[1].Value.Uint64()))
	debug.SetMemoryLimit(max(allowance.Load(), live+max(leastRoom, withPointers*2/3)))
}
