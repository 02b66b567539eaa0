// Package watch tells when the files that people write in a project have changed.
//
// It polls and compares contents. That also works in containers and on network drives, and a build that writes a file
// again as it was is no change.
package watch

import (
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
)

const (
	shortestPause = 200 * time.Millisecond
	// A large project is polled less often, so that polling takes at most this share of one core.
	pausePerScan = 20
	mostEntries  = 50_000
)

var (
	// Logs, databases and binaries are not among these, since a server or its build writes them at every run.
	extensions = strings.Fields(`.py .ts .tsx .mts .cts .js .jsx .mjs .cjs .go .rs .java .kt .scala .cs .fs .rb .php
		.swift .c .cc .cpp .h .ex .dart .lua .sh .json .jsonc .jsonl .ndjson .yaml .yml .toml .md .txt .snap .mod
		.xml .proto .graphql .tmpl`)
	outputFolders = strings.Fields(`node_modules site-packages __pycache__ vendor dist build out obj target coverage`)
)

type state struct {
	size     int64
	modified time.Time
	digest   [sha256.Size]byte
}

// A Watcher remembers the files under some paths. The zero value has seen none.
type Watcher struct {
	// Paths holds files, and directories to search.
	Paths []string
	files map[string]state
}

// Changed returns the files that are new, changed or gone since the last call.
func (w *Watcher) Changed() (changed []string) {
	now := map[string]state{}
	for _, path := range w.Paths {
		walk(path, func(file string) {
			if current, ok := stateOf(file, w.files[file]); ok {
				now[file] = current
			}
		})
	}
	for file, current := range now {
		if w.files[file].digest != current.digest {
			changed = append(changed, file)
		}
	}
	for file := range w.files {
		if _, exists := now[file]; !exists {
			changed = append(changed, file)
		}
	}
	w.files = now
	slices.Sort(changed)
	return changed
}

// Wait returns the next changes once they have settled, or nil when the context ends.
func (w *Watcher) Wait(ctx context.Context) (changed []string) {
	pause := shortestPause
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		start := time.Now()
		more := w.Changed()
		if len(more) == 0 && len(changed) > 0 {
			slices.Sort(changed)
			return slices.Compact(changed)
		}
		changed = append(changed, more...)
		pause = max(shortestPause, pausePerScan*time.Since(start))
		if len(changed) > 0 {
			pause = shortestPause / 2
		}
	}
}

// walk visits root if it is a file, and otherwise the source and data files under it.
func walk(root string, visit func(file string)) {
	root = realpath.Of(root)
	entries := 0
	// A directory that cannot be read has no files to watch.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		entries++
		if entry == nil || entries > mostEntries {
			return filepath.SkipAll
		}
		name := entry.Name()
		isHidden := strings.HasPrefix(name, ".")
		switch {
		case !entry.IsDir():
			if path == root || !isHidden && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
				visit(path)
			}
		case path == root:
		case isHidden, slices.Contains(outputFolders, name), realpath.Exists(filepath.Join(path, "pyvenv.cfg")):
			return filepath.SkipDir
		}
		return nil
	})
}

// stateOf reads a file only if its size or time differs from what is known.
func stateOf(path string, known state) (current state, ok bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return current, false
	}
	if info.Size() == known.size && info.ModTime().Equal(known.modified) {
		return known, true
	}
	file, err := os.Open(path)
	if err != nil {
		return current, false
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return state{info.Size(), info.ModTime(), [sha256.Size]byte(hash.Sum(nil))}, err == nil
}
