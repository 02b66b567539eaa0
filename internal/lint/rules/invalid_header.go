package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "invalid-header", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An `x-mcp-header` breaks MCP's rules, or marks a secret.",
		Why: "The keyword copies an argument into an HTTP header. Its value must be a unique HTTP token. It must " +
			"be set on a string, integer or boolean property that is reached through `properties` alone. Otherwise, " +
			"HTTP clients silently drop the tool. Proxies log headers, so marking a secret is a warning.",
		Bad:  exampleSchema("properties:\n  region: {type: string, x-mcp-header: Shop Region}"),
		Good: exampleSchema("properties:\n  region: {type: string, x-mcp-header: Shop-Region}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, header := range schema.Headers(checkedSchemas.Of(p, t).input.sites) {
			site := header.Site
			if header.Fault != "" {
				p.Report(t, header.Name, "the header of %s %s: HTTP clients drop the tool",
					hosts.Subject(site), header.Fault).WithHelp("%s", header.Help)
			} else if namesSecret(site.Node.Key) || site.Node.Get("format").Str() == "password" {
				p.Report(t, header.Name, "%s looks like a secret, and proxies log headers", hosts.Subject(site)).
					WithHelp("delete %q", schema.HeaderKeyword).As(lint.Warning)
			}
		}
	},
})

func namesSecret(name string) bool {
	joined := strings.Join(words.Split(name), "")
	endsWith := func(secret string) bool { return strings.HasSuffix(joined, secret) }
	return joined == "token" || slices.ContainsFunc(secretKeys, endsWith)
}
