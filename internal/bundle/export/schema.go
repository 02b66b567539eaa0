package export

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

func prepare(definition index.Definition, providers ...*hosts.Host) tool {
	t := tool{Definition: definition, refusal: brokenSchema(definition.Card)}
	if t.refusal != "" {
		return t
	}
	root, err := document.ParseValue("inputSchema.json", definition.Tool().InputSchema)
	if err != nil {
		t.refusal = err.Error()
		return t
	}
	for _, host := range providers {
		if host.Limit(hosts.ArrayWithoutItems) != nil {
			spellOutItems(root)
		}
		if err := host.Refusal(root); err != nil {
			t.refusal = err.Error()
		}
	}
	t.schema = root.AppendJSON(nil)
	return t
}

// spellOutItems gives each array that has no "items" the empty schema, which means the same.
func spellOutItems(root *document.Node) {
	for _, site := range schema.Sites(root) {
		if schema.HasType(site.Node, "array") && site.Node.Get("items") == nil {
			site.Node.Set("items", document.NewObject())
		}
	}
}

// Fitter shapes single tools as an export does.
type Fitter struct{ hosts []*hosts.Host }

// NewFitter returns a fitter for Anthropic or OpenAI or, given anything else, for both at once.
func NewFitter(provider string) (Fitter, error) {
	names := []string{Anthropic, OpenAI}
	if slices.Contains(names, provider) {
		names = []string{provider}
	}
	selected, err := hosts.Select(names, nil)
	return Fitter{slices.DeleteFunc(selected, func(host *hosts.Host) bool {
		return !slices.Contains(names, host.ID)
	})}, err
}

// Fit reports false for a tool that would make a provider refuse the whole request.
func (f Fitter) Fit(definition index.Definition) (index.Tool, bool) {
	t := prepare(definition, f.hosts...)
	return index.Tool{Name: t.Alias(), Description: t.description(), InputSchema: []byte(t.schema)}, t.refusal == ""
}

// CheckCount refuses more deferred tools than Anthropic takes, if it is the provider. OpenAI states no such limit.
func (f Fitter) CheckCount(deferred int) error {
	host := f.hosts[0]
	if len(f.hosts) == 1 && host.ID == Anthropic && deferred > host.Limit(hosts.Tools).Max {
		return fmt.Errorf("%s takes at most %d deferred tools, and this surface has %d: narrow it with a route",
			host.Name, host.Limit(hosts.Tools).Max, deferred)
	}
	return nil
}
