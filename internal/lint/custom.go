package lint

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// A CustomRule is a team's own rule: a JSON Schema that the definitions of some tools must fit.
type CustomRule struct {
	ID       string         `json:"id" required:"true" doc:"The rule's name, in lower-case letters, digits and hyphens."`
	Match    string         `json:"match" doc:"The tools to check: a tool ID, in which * matches any run of characters. By default all."`
	Severity Severity       `json:"severity" enum:"error warning note" doc:"By default warning."`
	Message  string         `json:"message" required:"true" doc:"What the rule asks for."`
	Schema   *document.Node `json:"schema" required:"true" doc:"The JSON Schema that a tool's definition must fit."`
	At       document.Position

	validator *schema.Validator
}

var customID = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// DecodeNode also compiles the schema.
func (c *CustomRule) DecodeNode(f *document.File, n *document.Node) error {
	type plain CustomRule
	if err := f.Decode(n, (*plain)(c)); err != nil {
		return err
	}
	if !customID.MatchString(c.ID) {
		return f.Errorf(n.Get("id"), "a rule's id is a lower-case letter and then letters, digits or hyphens")
	}
	if !c.Schema.Is(document.Object) && !c.Schema.Is(document.Bool) {
		return f.Errorf(c.Schema, "schema must be a JSON Schema, such as {required: [title]}")
	}
	validator, err := schema.Compile(c.Schema.Clone())
	if err != nil {
		return f.Errorf(c.Schema, "the schema of %s is invalid: %v", c.ID, err)
	}
	c.validator = validator
	return checkKeywords(f, c.Schema)
}

// checkKeywords refuses an unknown keyword. A validator ignores it, so the rule would pass every tool.
func checkKeywords(f *document.File, root *document.Node) error {
	for _, site := range schema.Sites(root) {
		for _, member := range site.Node.Members() {
			if !schema.IsKeyword(member.Key) && !strings.HasPrefix(member.Key, "x-") {
				return f.KeyErrorf(member, "%q is not a keyword of JSON Schema, so it would check nothing; "+
					"correct it or, if it is a field of the tool, put it under properties", member.Key)
			}
		}
	}
	return nil
}

// WithCustom returns the built-in rules and the config's own.
func (c *Config) WithCustom(builtIn Rules) Rules {
	all := slices.Clone(builtIn)
	for _, custom := range c.CustomRules {
		all = append(all, &Rule{
			ID:       custom.ID,
			Severity: cmp.Or(custom.Severity, Warning),
			Doc:      Doc{Summary: custom.Message, Why: "This is one of the project's custom rules."},
			IsCustom: true,
			Tool:     custom.check,
		})
	}
	slices.SortStableFunc(all, func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// checkCustomIDs refuses a custom rule that has the ID of another rule.
func (c *Config) checkCustomIDs(builtIn Rules) error {
	taken := builtIn.IDs()
	for _, custom := range c.CustomRules {
		if slices.Contains(taken, custom.ID) {
			return &document.Error{Position: custom.At, Message: "there is already a rule called " + custom.ID}
		}
		taken = append(taken, custom.ID)
	}
	return nil
}

// check reports each part of the definition that the schema refuses.
func (c CustomRule) check(p *Pass, t *catalog.Tool) {
	if c.Match != "" && !glob.Match(c.Match, t.ID) {
		return
	}
	err := schema.Validate(c.validator, t.Definition)
	mismatches, isMismatch := errors.AsType[schema.Mismatches](err)
	if err != nil && !isMismatch {
		p.Report(t, t.At(), "%s", c.Message).WithHelp("the rule could not be checked: %v", err)
	}
	reported := map[*document.Node]bool{}
	for _, mismatch := range mismatches {
		if !reported[mismatch.At] {
			reported[mismatch.At] = true
			p.Report(t, mismatch.At, "%s", c.Message).WithHelp("%s", mismatch.Message)
		}
	}
}
