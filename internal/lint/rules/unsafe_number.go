package rules

import (
	"math"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "unsafe-number", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A bound, default or value in an input schema is a number that JavaScript cannot hold.",
		Why: "Most hosts read a schema in JavaScript, which rounds whole numbers beyond 2^53 and passes the " +
			"result on. The largest 64-bit integer is rounded up to a number that does not fit in 64 bits, which an " +
			"API may refuse. A rounded default or ID becomes a different value.",
		Bad:  exampleSchema("properties:\n  limit: {type: integer, maximum: 9223372036854775807}"),
		Good: exampleSchema("properties:\n  limit: {type: integer, maximum: 1000}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			for _, keyword := range site.Node.Members() {
				if schema.Subschemas(keyword.Key) != schema.NoSchemas || isExtension(keyword.Key) {
					continue
				}
				number := firstUnsafe(keyword)
				if number != nil {
					reportUnsafe(p, t, site, keyword, number)
					break
				}
			}
		}
	},
})

func reportUnsafe(p *lint.Pass, t *catalog.Tool, site *schema.Site, keyword, number *document.Node) {
	help := "delete the bound, or keep it within ±9007199254740991"
	if valueKeywords.Has(keyword.Key) {
		help = "take such values as strings"
	}
	var harm hosts.Harm
	value, _ := strconv.ParseFloat(number.Text, 64)
	if math.Abs(value) >= math.MaxInt64 {
		harm = hosts.HarmOf(p.Hosts, hosts.UnsafeNumber)
	}
	p.Report(t, number, "the %q of %s has %s, which is beyond the integers that JavaScript holds exactly",
		keyword.Key, hosts.Subject(site), schema.Brief(number)).WithHelp("%s", help).Hurting(harm).
		PartOf(repeated(help + harm.String()))
}

// firstUnsafe finds a whole number that JavaScript would round, or a number that it would make infinite.
func firstUnsafe(node *document.Node) *document.Node {
	// From this size on, JavaScript writes a number with an exponent, so one that was given with an exponent comes out
	// the same.
	const firstWithExponent = 1e21
	if node.Is(document.Number) {
		value, _ := strconv.ParseFloat(node.Text, 64)
		size := math.Abs(value)
		isWhole := !strings.ContainsAny(node.Text, ".eE")
		isRounded := size > 1<<53 || size == 1<<53 && isWhole && !strings.HasSuffix(node.Text, "2")
		if isRounded && (isWhole || size < firstWithExponent || math.IsInf(size, 0)) {
			return node
		}
	}
	for _, child := range node.Children() {
		number := firstUnsafe(child)
		if number != nil {
			return number
		}
	}
	return nil
}
