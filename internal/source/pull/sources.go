package pull

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
)

const sourcesKey = "pulledFrom"

// DigestMethod numbers the way that digests are made today. The first method's snapshots name none.
const DigestMethod = 2

// Sources is the state of a server's source code when it was pulled.
type Sources struct {
	// Root leads from the snapshot's directory to the project's, with forward slashes.
	Root string
	// Method says how the digests were made.
	Method int
	// Files holds a digest of each file, by its path from Root.
	Files map[string]string
}

// IsAsSent reports whether a server's tools are a listing, or a snapshot of one.
func IsAsSent(server *catalog.Server) bool {
	return server.File != nil && len(server.File.Roots) == 1 && server.File.Roots[0].Get(manifest.AsSentKey).IsTrue()
}

// SourcesOf returns what a snapshot says of its sources, or nil.
func SourcesOf(server *catalog.Server) *Sources {
	if !IsAsSent(server) {
		return nil
	}
	record := server.File.Roots[0].Get(sourcesKey)
	if record.Get("root").Str() == "" {
		return nil
	}
	sources := &Sources{Root: record.Get("root").Str(), Method: 1, Files: map[string]string{}}
	if method, stated := record.Get("method").Float(); stated {
		sources.Method = int(method)
	}
	for _, file := range record.Get("files").Members() {
		sources.Files[file.Key] = file.Str()
	}
	return sources
}

func (s *Sources) equal(other *Sources) bool {
	if s == nil || other == nil {
		return s == other
	}
	return s.Root == other.Root && s.Method == other.Method && maps.Equal(s.Files, other.Files)
}

// addTo puts the record at the end of a listing. s may be nil.
func (s *Sources) addTo(listing string) string {
	if s == nil {
		return listing
	}
	files := document.NewObject()
	for _, path := range slices.Sorted(maps.Keys(s.Files)) {
		files.Append(document.NewString(s.Files[path]).Named(path))
	}
	root := document.NewString(s.Root).Named("root")
	// A number always parses.
	method, _ := document.ParseValue("method.json", []byte(strconv.Itoa(s.Method)))
	record := document.NewObject(
		document.NewObject(root, method.Named("method"), files.Named("files")).Named(sourcesKey),
	)
	members := strings.TrimRight(listing[:strings.LastIndexByte(listing, '}')], "\n")
	return members + "," + strings.TrimPrefix(string(record.Indented()), "{")
}

// RootOf returns the project's directory, given the snapshot that holds this record.
func (s *Sources) RootOf(snapshot *catalog.Server) string {
	return filepath.Join(filepath.Dir(snapshot.File.Name), filepath.FromSlash(s.Root))
}
