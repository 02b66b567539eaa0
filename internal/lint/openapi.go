package lint

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func (f *Finding) isOnOperation() bool { return f.tool != nil && f.tool.Server.OpenAPI }

func adaptToOpenAPI(findings []*Finding, rules Rules) []*Finding {
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		if !f.isOnOperation() {
			return false
		}
		adapt := rules.Lookup(f.Rule).OpenAPI
		return adapt != nil && !adapt(f)
	})
}

// mergeShared makes one finding of those that a rule has at one place of an OpenAPI description, however many
// operations reach that place.
func mergeShared(findings []*Finding) []*Finding {
	type fault struct {
		rule, server, detail string
		at                   document.Position
	}
	first := map[fault]*Finding{}
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		if !f.isOnOperation() || len(f.Related) > 0 {
			return false
		}
		key := fault{f.Rule, f.Server, f.Detail, f.Position}
		whole := first[key]
		if whole == nil {
			first[key] = f
			return false
		}
		if !whole.shared {
			whole.Folded, whole.shared = []*Finding{new(*whole)}, true
		}
		whole.Folded, whole.Related = append(whole.Folded, f), append(whole.Related, f.Place)
		return true
	})
}
