package config

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// CheckModes refuses a variant through which a caller could use a tool that is restricted on the server itself.
// A pattern that matches the variant's tool and not the server's shows that the owner means them to differ.
func (c *Config) CheckModes(chosen *catalog.Catalog) error {
	const mostShown = 5
	for _, server := range chosen.Servers {
		if server.VariantOf == "" {
			continue
		}
		var open []string
		for _, tool := range server.Tools {
			original := server.VariantOf + "/" + tool.Name
			if c.escapesEntries(tool.ID, original) || c.escapesDenial(tool.ID, original) {
				open = append(open, tool.Name)
			}
		}
		if len(open) > 0 {
			return fmt.Errorf("the config restricts %[1]s on %[2]s, but not on its variant %[3]s\n"+
				"Make the pattern match both, as */%[4]s does, or give %[3]s/%[4]s a pattern of its own",
				term.List(open, mostShown), server.VariantOf, server.Name, open[0])
		}
	}
	return nil
}

func matchesOnly(pattern, id, other string) bool {
	return glob.Match(pattern, id) && !glob.Match(pattern, other)
}

func (c *Config) escapesEntries(variant, original string) bool {
	restrictsOriginal := func(entry catalog.Entry) bool {
		return matchesOnly(entry.Match, original, variant) && entry.Restricts()
	}
	namesVariant := func(entry catalog.Entry) bool { return matchesOnly(entry.Match, variant, original) }
	return slices.ContainsFunc(c.Tools, restrictsOriginal) && !slices.ContainsFunc(c.Tools, namesVariant)
}

func (c *Config) escapesDenial(variant, original string) bool {
	namesVariant := func(pattern string) bool { return matchesOnly(pattern, variant, original) }
	for _, route := range c.Routes {
		admitsVariant := glob.MatchAny(route.Allow, variant) && !glob.MatchAny(route.Deny, variant)
		if admitsVariant && glob.MatchAny(route.Deny, original) && !slices.ContainsFunc(route.Allow, namesVariant) {
			return true
		}
	}
	return false
}
