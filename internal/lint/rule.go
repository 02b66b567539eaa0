// Package lint runs rules over a catalog, and applies the config and the baseline to their findings.
// The rules themselves are in internal/lint/rules.
package lint

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	// Error means that a client refuses the tool, or that it is unsafe.
	Error Severity = "error"
	// Warning means that a maintainer would act.
	Warning Severity = "warning"
	// Note is worth knowing.
	Note Severity = "note"
)

// AtLeast reports whether s is as severe as other.
func (s Severity) AtLeast(other Severity) bool {
	order := []Severity{Note, Warning, Error}
	return slices.Index(order, s) >= slices.Index(order, other)
}

// Rule is one check. It has at least one of the hooks, which may run concurrently and must not change the catalog.
type Rule struct {
	ID string
	// Severity is that of the rule's findings, unless one says otherwise or the config does.
	Severity Severity
	// OptIn rules are matters of taste, and run only when the config gives them a severity.
	OptIn bool
	// IsCustom says that the config defines the rule.
	IsCustom bool
	Doc      Doc
	// Options returns a pointer to a new struct of default options, tagged as document.Decode wants.
	// If it has a method Validate() error, that checks the user's values.
	Options func() any

	// Tool checks one tool whose definition is an object.
	Tool func(*Pass, *catalog.Tool)
	// Notes reports what a language model saw in one tool. It is called only if Tool has reported nothing on that tool.
	Notes func(*Pass, *catalog.Tool)
	// Server checks one server.
	Server func(*Pass, *catalog.Server)
	// Gather notes a Fact about one tool for Catalog, and reports nothing.
	Gather func(*Pass, *catalog.Tool)
	// Catalog compares the tools of all servers, after the other hooks have run. By then a tool may be an outline with
	// no schemas, as may the tools of other servers in the other hooks: see catalog.Catalog.InTurn.
	Catalog func(*Pass)

	// SkipsOperations says that Tool and Notes are not called for the operations of an OpenAPI description.
	SkipsOperations bool
	// Cause is that of each of the rule's findings that has none of its own. It may be nil.
	Cause *Cause
}

// Doc is a rule's page in the manual.
type Doc struct {
	// Summary says what the rule finds, in one line. Why says how that hurts.
	Summary, Why string
	// Bad and Good are catalogs in YAML, read as the server "shop". A test checks that the rule fires on Bad alone.
	Bad, Good string
	// Declared names the tools in the source code of "shop", for examples that need it.
	Declared []string
	// Peer is a second server, "crm", and Config a toolcrib.yaml, for examples that need them.
	Peer, Config string
	// Notes is the notes of "shop", for an example that needs them.
	Notes string
}

// Rules is a set of rules, in order of ID.
type Rules []*Rule

// IDs returns the ID of every rule.
func (rules Rules) IDs() []string {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
	}
	return ids
}

// Lookup returns the rule with that ID, or nil.
func (rules Rules) Lookup(id string) *Rule {
	i := slices.IndexFunc(rules, func(r *Rule) bool { return r.ID == id })
	if i >= 0 {
		return rules[i]
	}
	return nil
}
