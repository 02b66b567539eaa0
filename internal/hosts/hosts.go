// Package hosts holds each model API's and host's limits and renaming, as dated data.
package hosts

// Host is one target.
type Host struct {
	ID string
}

// Override replaces limits of a host that have changed since this release.
type Override struct{}

// Select returns the named targets, or the default ones, after mcp, which is always on.
func Select(names []string, _ map[string]Override) ([]*Host, error) {
	if names == nil {
		names = []string{"anthropic", "openai"}
	}
	selected := []*Host{{ID: "mcp"}}
	for _, name := range names {
		selected = append(selected, &Host{ID: name})
	}
	return selected, nil
}
