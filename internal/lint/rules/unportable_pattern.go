package rules

import (
	"cmp"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "unportable-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `pattern` has syntax that one common engine takes and another refuses.",
		Why: "JavaScript's validators compile patterns with the `u` flag, which refuses needless escapes such " +
			"as `\\:`, lone braces and `[\\w-.]`. The client then fails the call (anomalyco/opencode#35624). APIs " +
			"that check patterns in Rust or Go refuse a bare `[` in a class (Dokploy/mcp#72), `[^]`, and counts " +
			"over 1,000.",
		Bad:  exampleSchema("properties:\n  site: {type: string, pattern: '^https\\:'}"),
		Good: exampleSchema("properties:\n  site: {type: string, pattern: '^https:'}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		s := &checkedSchemas.Of(p, t).input
		for _, site := range s.sites {
			pattern := site.Node.Get("pattern")
			if pattern.Is(document.String) && !s.faulted[pattern] {
				checkPortable(p, t, site, pattern, pattern.Text)
			}
			if site.Keyword == "patternProperties" && !s.faulted[site.Node] {
				checkPortable(p, t, site, site.Node, site.Node.Key)
			}
		}
	},
})

func checkPortable(p *lint.Pass, t *catalog.Tool, site *schema.Site, at *document.Node, pattern string) {
	features := schema.FeaturesOf(pattern)
	switch {
	case features.Foreign != "" && at != site.Node: // That is invalid-schema's.
	case features.Loose != "" || features.Foreign != "":
		p.Report(t, at, "a pattern of %s has %s, which validators in JavaScript refuse", hosts.Subject(site),
			cmp.Or(features.Loose, features.Foreign)).
			WithHelp(`escape only ^$\.*+?()[]{}|/ and always escape those where they stand for themselves; put a ` +
				`hyphen last in its class`).
			PartOf(repeated("loose"))
	case features.JavaScriptOnly != "":
		p.Report(t, at, "a pattern of %s has %s, which not every API's engine takes",
			hosts.Subject(site), features.JavaScriptOnly).
			WithHelp(`write \[ in a class, [\s\S] for any character, and maxLength for a long count`).
			PartOf(repeated("javascript"))
	}
}
