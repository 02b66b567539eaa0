package manifest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
)

// Owners finds the configured server that a path belongs to, however the path is spelled. Its governance hangs on that.
// It is not safe for concurrent use.
type Owners struct {
	manifests  map[string]string
	byRealPath map[string]string
	// bySize finds a manifest behind a hard link, or in another letter case where the file system ignores it.
	bySize map[int64][]ownedFile
	// known spares looking at the same directories for each file in them.
	known map[string]string
}

type ownedFile struct {
	server string
	info   fs.FileInfo
}

// NewOwners takes the file or directory of each configured server, by name.
func NewOwners(manifests map[string]string) *Owners {
	o := &Owners{manifests, map[string]string{}, map[int64][]ownedFile{}, map[string]string{}}
	for _, server := range slices.Sorted(maps.Keys(manifests)) {
		o.byRealPath[realpath.Of(manifests[server])] = server
		if info, err := os.Stat(manifests[server]); err == nil {
			o.bySize[info.Size()] = append(o.bySize[info.Size()], ownedFile{server, info})
		}
	}
	return o
}

// at returns the server whose manifest is the file or directory at path, or "".
func (o *Owners) at(path string) string {
	server := o.byRealPath[realpath.Of(path)]
	if server != "" {
		return server
	}
	if info, err := os.Stat(path); err == nil {
		for _, m := range o.bySize[info.Size()] {
			if os.SameFile(info, m.info) {
				return m.server
			}
		}
	}
	return ""
}

// Of returns the configured server whose manifest is or holds path, or "". The path need not exist.
func (o *Owners) Of(path string) string {
	if len(o.manifests) == 0 || path == "-" {
		return ""
	}
	// A link belongs where it stands or else where it leads.
	for _, step := range slices.Concat(lineage(path), lineage(realpath.Of(path))) {
		if _, seen := o.known[step]; !seen {
			o.known[step] = o.at(step)
		}
		if o.known[step] != "" {
			return o.known[step]
		}
	}
	return ""
}

// ManifestsIn returns the manifests that belong below any of the directories among paths. They need not exist.
func (o *Owners) ManifestsIn(paths []string) []string {
	directories := map[string]bool{}
	for _, path := range paths {
		if info, err := os.Stat(path); path != "-" && (err != nil || info.IsDir()) {
			directories[realpath.Of(path)] = true
		}
	}
	var found []string
	for _, server := range slices.Sorted(maps.Keys(o.manifests)) {
		if path := o.manifests[server]; len(directories) > 0 &&
			slices.ContainsFunc(lineage(path)[1:], func(above string) bool { return directories[realpath.Of(above)] }) {
			found = append(found, path)
		}
	}
	return found
}

// lineage returns the absolute path and then each directory above it.
func lineage(path string) []string {
	path, _ = filepath.Abs(path)
	steps := []string{path}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		steps = append(steps, filepath.Dir(path))
	}
	return steps
}
