package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/repo"
)

// Characters of one message, and of one name or path, in a report that a CI system limits in size.
const (
	longestMessage = 1000
	longestName    = 200
)

// onDisk reports whether a position is in a file, and not in a running server's reply or standard input.
func onDisk(at document.Position, live bool) bool {
	return !live && at.File != "" && at.File != "<stdin>"
}

// fileAndLine returns path:line from the repository's root, or "" for a place in no file.
func fileAndLine(place lint.Place, paths *repo.Paths) string {
	if !onDisk(place.Position, place.Live) {
		return ""
	}
	path, _ := paths.Relative(place.File)
	if place.Line == 0 {
		return path
	}
	return path + ":" + strconv.Itoa(place.Line)
}

// subject names what a place is in: a tool, a server or the whole catalog.
func subject(place lint.Place) string {
	if place.Tool == "" {
		return cmp.Or(place.Server, "catalog")
	}
	return term.Cut(place.ID(), longestName)
}

// explanation gives a finding's message, its other tools and its help, each as one line.
func explanation(f *lint.Finding) []string {
	lines := []string{f.Message}
	var others []string
	seen := map[string]bool{subject(f.Place): true}
	for _, place := range f.Related {
		if name := subject(place); !seen[name] {
			others, seen[name] = append(others, name), true
		}
	}
	if others != nil {
		lines = append(lines, "Also: "+term.List(others, mostNamed))
	}
	if f.Help != "" {
		lines = append(lines, "Help: "+f.Help)
	}
	for i, line := range lines {
		lines[i] = term.Cut(line, longestMessage)
	}
	return lines
}

// plainLines joins lines of untrusted text.
func plainLines(lines []string) string {
	for i, line := range lines {
		lines[i] = term.Lead(term.Line(line))
	}
	return strings.Join(lines, "\n")
}
