package lint

import (
	"slices"
	"strings"
)

// withoutRepeatsInModes drops each finding on a variant that the server itself, or an earlier variant, has too.
func withoutRepeatsInModes(findings []*Finding) []*Finding {
	isOnVariant := func(f *Finding) bool { return f.server != nil && f.server.VariantOf != "" && f.Server != "" }
	if !slices.ContainsFunc(findings, isOnVariant) {
		return findings
	}
	type sameness struct{ family, rule, tool, pointer, detail, message string }
	samenessOf := func(f *Finding) sameness {
		if f.Notes != nil {
			// A model reads each mode by itself, and may quote other words for the same defect.
			return sameness{family: f.server.Family(), rule: f.Rule, tool: f.toolTexts()}
		}
		return sameness{f.server.Family(), f.Rule, f.Tool, f.Pointer, f.Detail, f.Message}
	}
	firstIn := map[sameness]string{}
	for _, f := range findings {
		if f.server != nil && !isOnVariant(f) {
			firstIn[samenessOf(f)] = f.Server
		}
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		if !isOnVariant(f) {
			return false
		}
		if firstIn[samenessOf(f)] == "" {
			firstIn[samenessOf(f)] = f.Server
		}
		return firstIn[samenessOf(f)] != f.Server
	})
}

// toolTexts returns the names and descriptions of the finding's tools, in an order that does not depend on its own.
func (f *Finding) toolTexts() string {
	var texts []string
	for _, place := range append([]Place{f.Place}, f.Related...) {
		if place.tool != nil {
			texts = append(texts, f.inOriginal(place.ID())+"\x00"+place.tool.Description)
		}
	}
	slices.Sort(texts)
	return strings.Join(texts, "\x00")
}

// inOriginal returns the ID that a tool of the finding's variant has on the server itself. Any other ID stays.
// What the modes share is accepted under that ID, which must also hold when a variant is checked alone.
func (f *Finding) inOriginal(id string) string {
	server, name, _ := strings.Cut(id, "/")
	if f.server == nil || server != f.server.Name {
		return id
	}
	return f.server.Family() + "/" + name
}
