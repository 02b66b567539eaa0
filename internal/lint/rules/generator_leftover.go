package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "generator-leftover", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A schema or description holds something of the server's code that was never meant for the model.",
		Why: "A wrapper's `kwargs`, a method's `self` or a validator's internal fields become parameters that " +
			"the model must make up. A struct tag or a printed object takes the place of a description or default, " +
			"and the intended text or value is lost.",
		Bad:  exampleSchema("properties:\n  kwargs: {type: string, title: kwargs}\nrequired: [kwargs]"),
		Good: exampleSchema("properties:\n  status: {type: string, description: Only orders in this state.}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		checkPrinted(p, t, t.Definition.Get("description"), func() string { return "the description" })
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			what, help := leakedProperty(site)
			if what != "" {
				p.Report(t, site.Node, "%s is %s, not a parameter for the model", hosts.Subject(site), what).
					WithHelp("%s", help).AtKey().PartOf(repeated(what))
			}
			for _, keyword := range [...]string{"description", "default"} {
				checkPrinted(p, t, site.Node.Get(keyword), func() string {
					return "the " + keyword + " of " + hosts.Subject(site)
				})
			}
		}
	},
})

// leakedProperty says what a property is if it comes from the server's code, and how to be rid of it.
func leakedProperty(site *schema.Site) (what, help string) {
	if !site.IsProperty() || site.Node.Get("description") != nil {
		return "", ""
	}
	name, isTop := site.Node.Key, site.Parent.Parent == nil
	switch {
	case name == "_def" || name == "_zod" || name == "~standard":
		return "a part of a zod object", "pass the SDK the shape or the schema, whichever it asks for, from the " +
			"version of zod that it uses"
	case variadicParameters.Has(name) && site.Node.Get("properties") == nil,
		name == "args" && site.Node.Get("title").Str() == "args":
		return "Python's catch-all argument",
			"name each parameter; if a decorator wraps the function, give it functools.wraps"
	case isTop && receiverParameters.Has(name) && !schema.HasType(site.Node, "boolean"):
		return "the receiver of a Python method", "register the method of an instance, not of the class"
	case isTop && contextParameters.Has(name):
		return "the framework's context", "annotate it with the framework's own type, so that it is left out"
	}
	return "", ""
}

func checkPrinted(p *lint.Pass, t *catalog.Tool, text *document.Node, subject func() string) {
	switch {
	case text.Str() == "":
	case text.Key == "description" && text.Parent() != t.Definition && prose.IsStructTag(text.Text):
		p.Report(t, text, "%s is the text of a Go struct tag: %s", subject(), quoteCut(text.Text)).
			WithHelp("this generator takes the whole jsonschema tag for the description; put only that in it").
			PartOf(repeated("tag"))
	case prose.IsPrintedObject(text.Text):
		p.Report(t, text, "%s is what a language prints for one of its own objects: %s",
			subject(), quoteCut(text.Text)).
			WithHelp("give the text or value itself").PartOf(repeated("printed"))
	}
}
