package enrich

import (
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

// Status says how far the notes cover a catalog. Tools are given by ID.
type Status struct {
	// Current counts the tools whose notes are up to date.
	Current int `json:"current"`
	// Missing holds the tools that have no notes. Stale holds those that have changed since the model read them, or
	// that have no requests in a language of the config.
	Missing []string `json:"missing"`
	Stale   []string `json:"stale"`
}

// IsUpToDate reports whether a model has read every tool as it is.
func (s Status) IsUpToDate() bool { return len(s.Missing)+len(s.Stale) == 0 }

// Check reads the notes in dir and compares them with a catalog.
func Check(c *catalog.Catalog, dir string, options Options) (Status, error) {
	set, err := notes.Open(dir, c)
	if err != nil {
		return Status{}, err
	}
	return statusOf(c, set, options.Languages), nil
}

func statusOf(c *catalog.Catalog, set *notes.Set, languages []string) Status {
	var status Status
	for _, server := range c.Servers {
		for _, tool := range set.Readable(server) {
			switch {
			case !isDue(set, tool, languages):
				status.Current++
			case set.Files[server.Name].Tools[tool.Name] == nil:
				status.Missing = append(status.Missing, tool.ID)
			default:
				status.Stale = append(status.Stale, tool.ID)
			}
		}
	}
	return status
}
