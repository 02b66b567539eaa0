//go:build unix

package bench

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
)

func heapMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkReload gives the time of the check that finds a bundle of 100,000 tools replaced, and the heap that a guard
// then holds. Beside them are the time that verifying all of it takes, and the heap of the bundle when it is only opened.
func BenchmarkReload(b *testing.B) {
	binary, catalog, dir := buildBinary(b), varied(100_000).write(b, 0), b.TempDir()
	current, next := filepath.Join(dir, "tools.crib"), filepath.Join(dir, "next.crib")
	runBinary(b, binary, "index", "build", catalog, "-o", current)
	runBinary(b, binary, "index", "build", catalog, "-o", next, "--catalog-version", "2")
	empty := heapMegabytes()
	opened, err := index.Open(current)
	check(b, err)
	openedHeap, started := heapMegabytes()-empty, time.Now()
	check(b, opened.Verify())
	verifying := time.Since(started)
	id := opened.Unrestricted().Cards()[0].ID
	call := guard.Call{Tool: string([]byte(id))}
	check(b, opened.Close())

	following, err := guard.Follow(current, index.Open, guard.Options{})
	check(b, err)
	session, err := following.Session(index.Caller{})
	check(b, err)
	for b.Loop() {
		b.StopTimer()
		spare := filepath.Join(dir, "spare.crib")
		check(b, os.Link(current, spare))
		check(b, os.Rename(next, current))
		check(b, os.Rename(spare, next))
		time.Sleep(50 * time.Millisecond)
		b.StartTimer()
		session.Check(b.Context(), call)
		b.StopTimer()
		time.Sleep(3 * verifying)
		b.StartTimer()
	}
	b.ReportMetric(heapMegabytes()-empty, "MB-followed")
	b.ReportMetric(openedHeap, "MB-opened")
	b.ReportMetric(float64(verifying.Milliseconds()), "ms-to-verify")
	runtime.KeepAlive(session)
}
