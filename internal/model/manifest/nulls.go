package manifest

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// dropNulls removes the optional fields that are null, so that every reader sees them as absent, and returns them.
func dropNulls(definition *document.Node) []*document.Node {
	var nulls []*document.Node
	drop := func(object *document.Node, isOptional func(key string) bool) {
		if !object.Is(document.Object) {
			return
		}
		object.DeleteFunc(func(member *document.Node) bool {
			if isNull(member) && isOptional(member.Key) {
				nulls = append(nulls, member)
				return true
			}
			return false
		})
	}
	drop(definition, func(key string) bool { return slices.Contains(optionalFields, key) })
	drop(definition.Get("annotations"), func(string) bool { return true })
	return nulls
}

var optionalFields = []string{"title", "description", "outputSchema", "annotations", "icons", "execution", "_meta"}

// isPythonDump reports whether a stored server's nulls come from dumping Python objects, and were never sent to a
// client. Such a dump writes every field of a tool or of its annotations, null or not.
func isPythonDump(s *catalog.Server) bool {
	return !slices.ContainsFunc(s.Tools, func(t *catalog.Tool) bool {
		return len(t.Nulls) > 0 && !t.ForModelAPI && !hasEveryField(t)
	})
}

func hasEveryField(t *catalog.Tool) bool {
	const fieldsOfAnnotations = 5
	written := map[string]bool{}
	annotations := len(t.Annotations.Members())
	for _, member := range slices.Concat(t.Definition.Members(), t.Nulls) {
		if member.Parent() == t.Definition {
			written[member.Key] = true
		} else {
			annotations++
		}
	}
	// Releases of the SDK differ in their other fields.
	hasFields := written["description"] && written["annotations"]
	return hasFields && (t.Annotations == nil || annotations >= fieldsOfAnnotations)
}
