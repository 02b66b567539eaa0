package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "undescribed-parameter", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Nothing says what a parameter means.",
		Why: "The model guesses its format, its unit and where its value comes from. A parameter counts as " +
			"described if the tool's description names it, if an enum of words lists its values, or if its items or " +
			"properties are described. A server gets one finding for all such parameters.",
		Bad: "- name: refund_order\n  description: Send money back to the customer's card.\n" +
			"  inputSchema: {type: object, properties: {amount: {type: integer}}}\n",
		Good: "- name: refund_order\n  description: Send money back to the customer's card.\n" +
			"  inputSchema: {type: object, properties: {amount: {type: integer, description: In cents.}}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		check := descriptionCheck{refs: schema.NewResolver(t.InputSchema)}
		var named map[string]bool
		for _, parameter := range t.Parameters() {
			if check.isDescribed(parameter) {
				continue
			}
			if named == nil {
				named = namedParameters(t.Description)
			}
			if !named[parameter.Key] {
				p.Report(t, parameter, "the parameter %s has no description", quoteCut(parameter.Key)).AtKey().
					WithHelp("say what it means, its format or unit, and where its value comes from")
			}
		}
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		var names []string
		seen := map[string]bool{}
		for _, f := range findings {
			if !seen[f.Node().Key] {
				names = append(names, f.Node().Key)
				seen[f.Node().Key] = true
			}
		}
		return fmt.Sprintf("%s of %s have no description: %s",
			term.Count(len(findings), "parameter"), term.Count(tools, "tool"), quoteFew(names))
	}),
})

// namedParameters returns what a description writes as code or gives a line of its own, as docstrings do.
func namedParameters(description string) map[string]bool {
	named := map[string]bool{}
	for id := range prose.Identifiers(description) {
		rest := strings.TrimLeft(description[id.End:], " *")
		if id.Quoted || id.IsCompound() || strings.IndexAny(rest[:min(len(rest), len("："))], ":(=：（") == 0 {
			named[id.Text] = true
		}
		// "Run a SQL query" leaves no doubt what goes in sql.
		for _, plain := range [...]string{"sql", "url", "uri", "code", "expression"} {
			if strings.EqualFold(id.Text, plain) {
				named[plain] = true
			}
		}
	}
	return named
}

type descriptionCheck struct {
	refs *schema.Resolver
	// known holds the answer for each schema that has been entered, so that references are followed once.
	known map[*document.Node]bool
}

func (c *descriptionCheck) isDescribed(node *document.Node) bool {
	if described, entered := c.known[node]; entered || node == nil {
		return described
	}
	if describesItself(node) {
		return true
	}
	if c.known == nil {
		c.known = map[*document.Node]bool{}
	}
	c.known[node] = false
	parts := slices.Concat(node.Get("anyOf").Elements(), node.Get("oneOf").Elements(), node.Get("allOf").Elements(),
		node.Get("properties").Members())
	described := slices.ContainsFunc(append(parts, node.Get("items")), c.isDescribed)
	ref := node.Get("$ref").Str()
	if ref != "" && !described {
		target := c.refs.Resolve(ref)
		described = c.isDescribed(target)
		c.known[target] = described
	}
	c.known[node] = described
	return described
}

func describesItself(node *document.Node) bool {
	text := node.Get("description").Str()
	listsItsValues := node.Get("const") != nil || node.IsFalse() || len(node.Get("enum").Strings()) > 0
	isPlainURL := node.Key == "url" && node.Get("format").Str() == "uri"
	if !prose.IsBlank(text) || listsItsValues || isPlainURL {
		return true
	}
	properties := node.Get("properties")
	if properties != nil && len(properties.Members()) == 0 && node.Get("additionalProperties").IsFalse() {
		return true
	}
	// Generators make a title of every name. One that says more is a description.
	title := node.Get("title").Str()
	return strings.Count(title, " ") > 1 && words.Key(title) != words.Key(node.Key)
}
