package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "invalid-example", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An example in a description, or under `examples`, is not valid under the schema.",
		Why:     "A model trusts an example over a schema, copies its shape, and the call is refused.",
		Bad: "- name: list_orders\n  description: 'List orders. Example: {\"status\": \"open\"}'\n" +
			"  inputSchema: {type: object, properties: {status: {type: array, items: {type: string}}}}\n",
		Good: "- name: list_orders\n  description: 'List orders. Example: {\"status\": [\"open\"]}'\n" +
			"  inputSchema: {type: object, properties: {status: {type: array, items: {type: string}}}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		s := &checkedSchemas.Of(p, t).input
		fitter := schema.NewFitter(s.root)
		for _, site := range s.sites {
			text := site.Node.Get("description")
			if site.Parent == nil {
				text = t.Definition.Get("description")
			}
			if misfit, example := firstMisfit(s, fitter, site, site.Node.Get("examples").Elements()); misfit != nil {
				reportExample(p, t, site, example, example, misfit)
			}
			if misfit, example := firstMisfit(s, fitter, site, examplesIn(text.Str(), t.Name, site)); misfit != nil {
				reportExample(p, t, site, text, example, misfit)
			}
		}
	},
})

func firstMisfit(
	s *checkedSchema, fitter *schema.Fitter, site *schema.Site, examples []*document.Node,
) (*schema.Misfit, *document.Node) {
	if len(examples) == 0 {
		return nil, nil
	}
	properties := site.Node.Get("properties").ByKey()
	for _, example := range examples {
		// Each member is tried by itself too, so that one that is only sketched hides no other.
		misfits := []*schema.Misfit{fitter.Misfit(example, site.Node)}
		for _, member := range example.Members() {
			misfits = append(misfits, fitter.Misfit(member, properties[member.Key]))
		}
		for _, misfit := range misfits {
			if misfit != nil && !s.faulted[misfit.Keyword] && !isSketch(misfit, example) {
				return misfit, example
			}
		}
	}
	return nil, nil
}

func reportExample(
	p *lint.Pass, t *catalog.Tool, site *schema.Site, at, example *document.Node, misfit *schema.Misfit,
) {
	what := schema.Brief(misfit.Value)
	of := hosts.Subject(site)
	if misfit.Value != example && misfit.Value.Parent().Is(document.Object) {
		what = quoteCut(misfit.Value.Key) + ": " + what
	}
	if site.Parent == nil {
		of = "a call"
	}
	p.Report(t, at, "in an example of %s, %s %s", of, what, misfit.Reason()).
		WithHelp("%s", helpForMisfit(misfit, "example"))
}

// isSketch reports whether a misfit is only an example's shorthand: a placeholder, or fields left out at its top.
func isSketch(misfit *schema.Misfit, example *document.Node) bool {
	text := misfit.Value.Str()
	isPlaceholder := strings.ContainsAny(text, "<{$…") || strings.Contains(text, "...")
	isOfForm := formKeywords.Has(misfit.Keyword.Key)
	isShortened := misfit.Keyword.Key == "required" && misfit.Value == example
	return isPlaceholder || isOfForm && misfit.Value != example || isShortened
}

// examplesIn returns the values that a description offers for its schema.
func examplesIn(description, tool string, site *schema.Site) []*document.Node {
	var examples []*document.Node
	node := site.Node
	if node.Get("enum") != nil && schema.HasType(node, "string") {
		for _, value := range prose.QuotedExamples(description) {
			examples = append(examples, document.NewString(value))
		}
	}
	if !node.HasAny("properties", "items") {
		return examples
	}
	texts := slices.Collect(prose.JSONExamples(description))
	if site.Parent == nil {
		texts = slices.AppendSeq(texts, prose.CallExamples(description, tool))
	}
	for _, text := range texts {
		value, err := document.ParseValue("example.json", []byte(text))
		if err != nil {
			continue
		}
		call := value.Get("arguments")
		if call != nil && node.Get("properties", "arguments") == nil {
			value = call
		}
		if value.Is(document.Array) && schema.HasType(node, "array") && len(value.Elements()) > 0 ||
			isAbout(value, node) {
			examples = append(examples, value)
		}
	}
	return examples
}

// isAbout reports whether most of an object's keys are a schema's properties, so that it is no example of something
// else.
func isAbout(value, node *document.Node) bool {
	known, properties := 0, node.Get("properties").ByKey()
	for _, member := range value.Members() {
		if properties[member.Key] != nil {
			known++
		}
	}
	return 2*known > len(value.Members())
}
