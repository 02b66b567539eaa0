package bundle

import (
	"errors"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

const mostFaultsShown = 20

// refusal joins the reasons for not building, and is nil if there are none.
func refusal(faults []error) error {
	more := len(faults) - mostFaultsShown
	if more > 0 {
		faults = append(faults[:mostFaultsShown], fmt.Errorf("and %s more", term.Number(more)))
	}
	return errors.Join(faults...)
}

// faults finds what would make a bundle wrong. tools are the catalog's, sorted by ID.
func faults(c *catalog.Catalog, tools []*catalog.Tool) []error {
	var found []error
	for _, server := range c.Servers {
		if server.NoSchemas {
			found = append(found, server.File.Errorf(server.List,
				"this file lists the tools of %s without their input schemas; toolcrib pull saves them in full",
				server.Name))
		}
	}
	byAlias := make(map[string]*catalog.Tool, len(tools))
	for _, tool := range tools {
		if strings.TrimSpace(tool.Name) == "" {
			found = append(found, toolFault(tool, "this tool has no name, so nothing could call it"))
			continue
		}
		alias := index.Card{ID: tool.ID}.Alias()
		first := byAlias[alias]
		switch {
		case first == nil:
			byAlias[alias] = tool
		case first.ID == tool.ID:
			found = append(found,
				toolFault(tool, "%q is defined twice, first at %s", tool.ID, first.File.Position(first.At())))
		default:
			found = append(found,
				toolFault(tool, "%q and %q would both be %s to a model; rename one", tool.ID, first.ID, alias))
		}
		if tool.Governance.Invalid != nil {
			found = append(found, fmt.Errorf("%w (in the _meta of %q, which may be meant to restrict it)",
				tool.Governance.Invalid, tool.ID))
		}
	}
	for _, unmatched := range c.Unmatched {
		message := fmt.Sprintf("the pattern %q matches no tool", unmatched.Pattern)
		if !unmatched.Mistaken {
			message += "; if it is for a server that is not in this build, list that server under servers"
		}
		found = append(found, &document.Error{Position: unmatched.At, Message: message})
	}
	for _, server := range c.Ungoverned {
		found = append(found,
			fmt.Errorf("the config restricts tools, but neither lists nor governs %s, so anybody could use its tools\n"+
				"If it is one of the config's servers, say which with --name; otherwise list it under servers",
				server.Name))
	}
	return found
}

func unmetRequirements(tools []*catalog.Tool, cards []index.Card, require []string) []error {
	var found []error
	for i, tool := range tools {
		var missing []string
		for _, key := range require {
			if !states(tool, &cards[i], key) {
				missing = append(missing, key)
			}
		}
		if len(missing) > 0 {
			found = append(found,
				toolFault(tool, "%q has no %s, which the config requires", tool.ID, strings.Join(missing, " or ")))
		}
	}
	return found
}

// states reports whether the owner or the server gave a value. One that was derived does not count.
func states(tool *catalog.Tool, card *index.Card, key string) bool {
	switch key {
	case "scopes":
		return len(card.Scopes) > 0
	case "tenants":
		return card.Tenants != nil
	case "effect":
		return card.Effect != index.EffectUndeclared
	case "domain":
		return tool.Governance.Domain != ""
	case "version":
		return card.Version != ""
	}
	return false
}

func toolFault(tool *catalog.Tool, format string, args ...any) error {
	return tool.File.Errorf(tool.At(), format, args...)
}
