package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "misstated-required", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A parameter's description calls it optional though the schema requires it, or the other way round.",
		Why: "If the description says optional, the model leaves the parameter out and the call is refused. If " +
			"only the description says required, a host lets through a call that lacks the parameter and will fail.",
		Bad: exampleSchema("properties:\n" +
			"  status: {type: string, description: Optional. Only orders in this state.}\nrequired: [status]"),
		Good: exampleSchema(
			"properties:\n  status: {type: string, description: Optional. Only orders in this state.}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		required := requiredNames{}
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			for _, s := range statementsOn(t, site) {
				need := prose.StatedNeed(s.text)
				if need != prose.Unstated && site.IsProperty() {
					checkNeed(p, t, site, need, required.has(site), s.in)
					break
				}
			}
		}
	},
})

func checkNeed(p *lint.Pass, t *catalog.Tool, site *schema.Site, need prose.Need, required bool, at *document.Node) {
	// The text of an object or a list may be about what is inside it, unless its label opens it.
	isScalar := !schema.HasType(site.Node, "object") && !schema.HasType(site.Node, "array") &&
		site.Node.Get("type") != nil
	saysOptional := need == prose.Optional && (isScalar || prose.OpensAsOptional(at.Text))
	hasDefault := need == prose.Defaulted && isScalar && site.Node.Get("default") != nil
	switch {
	case (saysOptional || hasDefault) && required && !admitsNull(site.Node):
		p.Report(t, at, "the description says that %s can be left out, but the schema requires it",
			hosts.Subject(site)).
			WithDetail(site.Node.Key).WithHelp(`take it out of "required", or correct the description`).
			PartOf(repeated("optional"))
	case need == prose.Required && isScalar && !required && isPlainObject(p, t, site.Parent) &&
		site.Node.Get("default") == nil:
		p.Report(t, at, "the description calls %s required, but the schema does not require it", hosts.Subject(site)).
			WithDetail(site.Node.Key).WithHelp(`add it to "required", or say when it is needed`).
			PartOf(repeated("required"))
	}
}

// requiredNames holds what each object requires, read when first asked for.
type requiredNames map[*schema.Site]map[string]bool

func (r requiredNames) has(property *schema.Site) bool {
	object := property.Parent
	if r[object] == nil {
		r[object] = map[string]bool{}
		for _, name := range object.Node.Get("required").Strings() {
			r[object][name] = true
		}
	}
	return r[object][property.Node.Key]
}

// admitsNull reports whether a required property can be null, which is how strict modes spell an optional one.
func admitsNull(node *document.Node) bool {
	isNull := func(branch *document.Node) bool { return schema.HasType(branch, "null") }
	return isNull(node) || node.Get("nullable") != nil || slices.ContainsFunc(node.Get("anyOf").Elements(), isNull)
}

// isPlainObject reports whether an object's "required" is all that decides what it needs: no branch or selector has a
// say.
func isPlainObject(p *lint.Pass, t *catalog.Tool, object *schema.Site) bool {
	hasBranches := object.IsBranch() || object.Node.HasAny("anyOf", "oneOf", "allOf", "if", "$ref", "dependentRequired")
	return !hasBranches && !hasSelector.Of(p, t)
}

var hasSelector = &lint.PerVisit[bool]{Compute: func(p *lint.Pass, t *catalog.Tool) bool {
	return len(selectorsOf(p, t)) > 0
}}
