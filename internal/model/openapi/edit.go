package openapi

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Edits returns the edits to a description that make the changes to one of its tools. It reports false for a change
// that the description cannot express, such as to a hint, which comes from the operation's method.
func Edits(tool *catalog.Tool, changes []document.Change) (edits []document.Edit, ok bool) {
	var roots []*document.Node
	byRoot := map[*document.Node][]document.Change{}
	for _, change := range changes {
		root := tool.Definition
		switch {
		case change.Path[0] == "name" && mentions(tool.File, tool.Name) <= 1:
			change.Path = []string{"operationId"}
		case change.Path[0] != "inputSchema" || change.Op == document.Set:
			return nil, false
		default:
			// A tool's schema is put together from several places.
			member, _ := root.Reach(change.Path)
			member, root = tool.File.Original(member)
			if member == nil {
				return nil, false
			}
			change.Path = member.PathFrom(root)
		}
		if byRoot[root] == nil {
			roots = append(roots, root)
		}
		// A schema that the tool uses twice is written once.
		if !slices.ContainsFunc(byRoot[root], func(other document.Change) bool {
			return slices.Equal(other.Path, change.Path)
		}) {
			byRoot[root] = append(byRoot[root], change)
		}
	}
	for _, root := range roots {
		made, ok := tool.File.Edits(root, byRoot[root])
		if !ok {
			return nil, false
		}
		edits = append(edits, made...)
	}
	return edits, true
}

// mentions counts the times that an operationId of that name is given. A link refers to an operation in that way.
func mentions(file *document.File, name string) (count int) {
	for _, part := range append(file.Parts(), file) {
		for rest, found := part.Text, true; found; {
			_, rest, found = strings.Cut(rest, "operationId")
			if found {
				after, isName := strings.CutPrefix(strings.TrimLeft(rest, "\"': \t\r\n"), name)
				if isName && (after == "" || strings.ContainsRune("\"' \t\r\n,}", rune(after[0]))) {
					count++
				}
			}
		}
	}
	return count
}
