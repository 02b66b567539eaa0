// Package stale tells whether a server's source code has changed its tools since their snapshot was pulled.
package stale

import (
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project/origins"
	"github.com/toolcrib/toolcrib/internal/source/oauth"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

// Snapshot is a snapshot whose source code has changed since it was pulled.
type Snapshot struct {
	Server   string `json:"server"`
	Manifest string `json:"manifest"`
	// Files holds the source files that are new, changed or gone.
	Files []string `json:"files"`
}

// Rule describes the finding that lint gives for a stale snapshot. No config or baseline turns it off.
var Rule = &lint.Rule{ID: "stale-snapshot", Severity: lint.Error, Doc: lint.Doc{
	Summary: "The code that defines a server's tools has changed since their snapshot was pulled.",
	Why:     "A check of the old snapshot says nothing about the tools that the server has now.",
}}

func (s Snapshot) problem() string {
	const filesNamed, longest = 3, 400
	files := term.Cut(term.List(s.Files, filesNamed), longest)
	return fmt.Sprintf("snapshot of %s is stale: %s changed since it was pulled", s.Server, files)
}

// String says what is wrong and what to do, in two sentences.
func (s Snapshot) String() string {
	return fmt.Sprintf("The %s. Run toolcrib pull, and commit %s.", s.problem(), s.Manifest)
}

// Findings returns a lint error for each snapshot.
func Findings(snapshots []Snapshot) (findings []*lint.Finding) {
	for _, s := range snapshots {
		findings = append(findings, &lint.Finding{
			Rule: Rule.ID, Severity: Rule.Severity, Message: "the " + s.problem(),
			Place: lint.Place{Server: s.Server, Position: document.Position{File: s.Manifest, Line: 1, Column: 1}},
			Help:  "build the server, run toolcrib pull, and commit " + s.Manifest,
		})
	}
	return findings
}

// Record returns the state of a listed server's source code, for a snapshot at path. It returns nil if the source is
// not in the project, or if the server runs elsewhere and so need not run that source.
func Record(finder *origins.Finder, target *pull.Target, path string) *pull.Sources {
	if isRemote(target) || !finder.Holds(path) {
		return nil
	}
	origin := finder.OriginOf(target.Server)
	root, err := filepath.Rel(realpath.Of(filepath.Dir(path)), realpath.Of(origin.Root))
	if len(origin.Sources) == 0 || !finder.Holds(origin.Root) || err != nil {
		return nil
	}
	files := digests(target.Server, origin, origin.Root)
	return &pull.Sources{Root: filepath.ToSlash(root), Method: pull.DigestMethod, Files: files}
}

func isRemote(target *pull.Target) bool {
	if target.Spec.Origin() == "" {
		return false
	}
	parsed, err := url.Parse(target.Spec.Origin())
	return err != nil || !oauth.IsLoopback(parsed)
}

// digests keys the files by their path from root.
func digests(server *catalog.Server, origin *origins.Origin, root string) map[string]string {
	byPath := map[string]string{}
	for path, digest := range origin.Code.Digests(server, origin.Sources, origin.Trust) {
		if relative, inside := realpath.Within(root, path); inside {
			byPath[filepath.ToSlash(relative)] = digest
		}
	}
	return byPath
}

// Find returns the stale snapshots among a catalog's servers.
func Find(finder *origins.Finder, c *catalog.Catalog) (snapshots []Snapshot) {
	finder = finder.AsPulled()
	for _, server := range c.Servers {
		if server.Live || !pull.IsAsSent(server) {
			continue
		}
		if files := changedFiles(finder, server); len(files) > 0 {
			snapshots = append(snapshots, Snapshot{Server: server.Name, Manifest: server.File.Name, Files: files})
		}
	}
	return snapshots
}

func changedFiles(finder *origins.Finder, server *catalog.Server) (files []string) {
	record := pull.SourcesOf(server)
	if record == nil && finder.Config.Servers[server.Name].Command == nil {
		return nil
	}
	origin := finder.OriginOf(server)
	switch {
	case origin.Code == nil, record == nil && len(origin.Sources) == 0:
		return nil
	case record == nil || record.Method > pull.DigestMethod:
		// Without digests that can be checked, only a tool that the snapshot lacks shows that it is behind.
		return origin.Code.Unserved(server, origin.Sources)
	}
	root := record.RootOf(server)
	if record.Method == 1 {
		recorded := map[string]string{}
		for path, digest := range record.Files {
			recorded[filepath.Join(root, filepath.FromSlash(path))] = digest
		}
		return origin.Code.ChangedSinceFirstMethod(recorded)
	}
	now := digests(server, origin, root)
	for path := range record.Files {
		if _, known := now[path]; !known {
			now[path] = "gone"
		}
	}
	for _, path := range slices.Sorted(maps.Keys(now)) {
		if now[path] != record.Files[path] {
			files = append(files, filepath.Join(root, filepath.FromSlash(path)))
		}
	}
	return files
}
