package lint

import "slices"

// withoutRepeatsInModes drops each finding on a variant that the server itself, or an earlier variant, has too.
func withoutRepeatsInModes(findings []*Finding) []*Finding {
	isOnVariant := func(f *Finding) bool { return f.server != nil && f.server.VariantOf != "" && f.Server != "" }
	if !slices.ContainsFunc(findings, isOnVariant) {
		return findings
	}
	type sameness struct{ family, rule, tool, pointer, detail, message string }
	samenessOf := func(f *Finding) sameness {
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
