package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// mostMentioned bounds the other tools whose parameters a description is taken to speak of.
const mostMentioned = 32

var frameworkParameters = lexicon.ListNamed("framework-parameters")

var _ = register(&lint.Rule{
	ID: "unknown-parameter-reference", Severity: lint.Warning,
	// An operation's prose speaks of the fields of responses as well.
	SkipsOperations: true,
	Doc: lint.Doc{
		Summary: "A description names a parameter that the tool does not have.",
		Why:     "The model passes it, and the call is refused or the value is silently dropped.",
		Bad: "- name: list_orders\n" +
			"  description: List orders, newest first. Use the `max_results` parameter to get more.\n" +
			"  inputSchema: {type: object, properties: {limit: {type: integer, description: Most orders to " +
			"return.}}}\n",
		Good: "- name: list_orders\n" +
			"  description: List orders, newest first. Use the `limit` parameter to get more.\n" +
			"  inputSchema: {type: object, properties: {limit: {type: integer, description: Most orders to " +
			"return.}}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		// Without a list of properties, any name may be a parameter.
		open := t.InputSchema.Get("additionalProperties")
		if !t.InputSchema.Get("properties").Is(document.Object) || len(open.Members()) > 0 {
			return
		}
		var own map[string]string
		reported, freeForm := map[string]bool{}, false
		isOtherTool := func(r reference) bool {
			return r.Text != t.Name && (r.Sort == prose.Tool || toolsByName.Of(p)[r.Text] != nil)
		}
		speaksOfTools := slices.ContainsFunc(referencesOf.Of(p, t), isOtherTool)
		var mentioned []*catalog.Tool
		for _, r := range referencesOf.Of(p, t) {
			if other := toolsByName.Of(p)[r.Text]; other != nil && other != t && len(mentioned) < mostMentioned {
				mentioned = append(mentioned, other)
			}
		}
		for _, r := range referencesOf.Of(p, t) {
			if r.Sort != prose.Parameter && r.Sort != prose.Documented || r.in.Parent() != t.Definition ||
				reported[r.Text] {
				continue
			}
			if own == nil {
				own = propertySpellings(p, t)
				freeForm = slices.ContainsFunc(inputSites.Of(p, t)[1:], isFreeForm)
			}
			spelling := own[words.Key(r.Text)]
			// The description may speak of another tool's parameter, or of one inside a free-form value.
			anothers := r.Elsewhere || freeForm || toolsByName.Of(p)[r.Text] != nil ||
				speaksOfTools && inVocabulary(p, t, r.Text)
			// Another tool's page_size is not this one's pageSize.
			hasIt := func(other *catalog.Tool) bool { return other.HasParameter(r.Text) }
			anothers = anothers && spelling == "" || slices.ContainsFunc(mentioned, hasIt)
			if own[r.Text] == r.Text || r.Sort == prose.Parameter && anothers {
				continue
			}
			reported[r.Text] = true
			f := p.Report(t, r.in, "the description names the parameter %s, which %s does not have",
				quoteCut(r.Text), quoteCut(t.Name)).
				WithDetail(r.Text).WithHelp("%s", parameterHelp(t, r.Text, spelling)).PartOf(repeated(r.Text))
			// A docstring lists the framework's own argument, which a model has no value for and so does not pass.
			if frameworkParameters.Has(r.Text) {
				f.As(lint.Note)
			}
		}
	},
})

// propertySpellings holds each property of a tool's input, at any depth, under its name and under its key.
func propertySpellings(p *lint.Pass, t *catalog.Tool) map[string]string {
	spellings := map[string]string{}
	for _, site := range inputSites.Of(p, t) {
		name := site.Node.Key
		if site.IsProperty() {
			spellings[name] = name
			if spellings[words.Key(name)] == "" {
				spellings[words.Key(name)] = name
			}
		}
	}
	return spellings
}

func isFreeForm(site *schema.Site) bool {
	return schema.HasType(site.Node, "object") && len(site.Node.Get("properties").Members()) == 0
}

func parameterHelp(t *catalog.Tool, name, spelling string) string {
	const mostCompared = 64
	var parameters []string
	for _, parameter := range t.Parameters()[:min(len(t.Parameters()), mostCompared)] {
		parameters = append(parameters, parameter.Key)
	}
	if spelling == "" && len(name) <= mostQuotedCharacters {
		spelling, _ = suggest.Nearest(name, parameters)
	}
	if spelling != "" {
		return "write " + quoteCut(spelling)
	}
	return "remove it from the description, or add it to the schema"
}
