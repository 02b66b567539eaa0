package tokencount

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

// Startup is what a host that defers tools loads at the start of a conversation, with its default settings.
// It is an estimate in every model: the host's own tools and wording are left out.
type Startup struct {
	Host string `json:"host"`
	// Loads completes "At the start it loads".
	Loads string `json:"loads"`
	// AlwaysLoaded counts the tools that the host is told to load in full.
	AlwaysLoaded int `json:"always_loaded,omitzero"`
	Cost
}

// startup returns nil for a host that loads every definition.
func (m Model) startup(c *catalog.Catalog, client string) *Startup {
	all := hosts.All()
	at := slices.IndexFunc(all, func(h *hosts.Host) bool { return h.ID == client })
	if at < 0 {
		return nil
	}
	host := all[at]
	switch host.ID {
	case "claude-code":
		return m.claudeCodeStartup(c, host)
	case "cursor":
		var names strings.Builder
		for _, t := range shown(c.Tools) {
			names.WriteString(t.Name + "\n")
		}
		return &Startup{Host: host.Name, Loads: "only their names", Cost: m.textCost(names.String())}
	case "codex":
		return &Startup{Host: host.Name, Loads: "none of them, where the model can search for tools"}
	}
	return nil
}

func (m Model) claudeCodeStartup(c *catalog.Catalog, host *hosts.Host) *Startup {
	startup := &Startup{Host: host.Name, Loads: "only their names and the servers' instructions"}
	// The host cuts instructions, and the descriptions that it loads at the start, at the same length.
	longest := host.Limit(hosts.InstructionsLength).Max
	var text strings.Builder
	for _, server := range c.Servers {
		if server.Instructions != "" {
			text.WriteString(term.Cut(server.Instructions, longest) + "\n")
		}
	}
	c.InTurn(func(turn catalog.Turn) {
		for _, t := range shown(turn.Tools) {
			name := host.Rename(hosts.Server{Key: t.Server.Name}, t.Name)
			if !t.Server.AlwaysLoad && !t.Definition.Get("_meta", "anthropic/alwaysLoad").IsTrue() {
				text.WriteString(name + "\n")
				continue
			}
			description := document.NewString(term.Cut(t.Description, longest))
			cost, _ := m.definitionCost(Definition{document.NewString(name), description, t.InputSchema})
			startup.Cost = startup.plus(cost)
			startup.AlwaysLoaded++
		}
	})
	if startup.AlwaysLoaded > 0 {
		startup.Loads = "the " + term.Count(startup.AlwaysLoaded, "tool") +
			" marked alwaysLoad, other names and the servers' instructions"
	}
	startup.Cost = startup.plus(m.textCost(text.String()))
	return startup
}
