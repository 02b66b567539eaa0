package rules

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "misstated-default", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A parameter's description gives another default than its schema.",
		Why: "The model leaves the parameter out, expecting the default in the description, and gets the default " +
			"in the schema.",
		Bad: exampleSchema("properties:\n" +
			"  limit: {type: integer, default: 20, description: Most orders to return. Defaults to 50.}"),
		Good: exampleSchema("properties:\n" +
			"  limit: {type: integer, default: 20, description: Most orders to return. Defaults to 20.}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			actual := site.Node.Get("default")
			values := site.Node.Get("enum").Strings()
			if actual == nil && values == nil {
				continue
			}
			for _, s := range statementsOn(t, site) {
				said, quoted := prose.StatedDefault(s.text)
				isSaid := func(value string) bool { return strings.EqualFold(value, said) }
				but := ""
				switch {
				case said == "" || nullWords.Has(strings.ToLower(said)):
					continue
				case differs(said, quoted, actual, site.Node):
					but = "the schema's is " + schema.Brief(actual)
				case actual == nil && quoted && !slices.ContainsFunc(values, isSaid):
					but = "that is not in its enum"
				default:
					continue
				}
				p.Report(t, s.in, "the description says that the default of %s is %s, but %s",
					hosts.Subject(site), said, but).
					WithDetail(site.Node.Key).WithHelp("correct whichever the server does not use")
				break
			}
		}
	},
})

// differs reports whether what a description calls the default is surely another value of the same kind.
func differs(said string, quoted bool, actual, node *document.Node) bool {
	switch actual.Kind() {
	case document.Bool:
		return booleanWords.Has(strings.ToLower(said)) && !strings.EqualFold(said, actual.String())
	case document.Number:
		number, err := strconv.ParseFloat(said, 64)
		value, _ := actual.Float()
		// Zero and below often stand for "not given", and "30 seconds" may be 30000.
		inOtherUnit := slices.ContainsFunc([]float64{1, 60, 100, 1000, 1024, 3600, 60000, 1e6, 1 << 20},
			func(factor float64) bool {
				return number*factor == value || value*factor == number
			})
		return err == nil && (value > 0 || value == 0 && zeroIsMeant(node)) && !inOtherUnit
	case document.String:
		isValue := quoted || slices.Contains(node.Get("enum").Strings(), said) || areCodes(said, actual.Text)
		return isValue && actual.Text != "" && !strings.EqualFold(said, actual.Text)
	}
	return false
}

// widestScale is the top of the likes of a score or a temperature. A number that goes higher counts something.
const widestScale = 2

// zeroIsMeant reports whether a default of 0 is a value like any other: a position, or the low end of a scale.
// For a limit or a timeout it may only tell the server to use its own.
func zeroIsMeant(node *document.Node) bool {
	name := words.Split(node.Key)
	isPosition := len(name) > 0 && positionNouns.Has(strings.ToLower(name[len(name)-1])) &&
		!slices.Contains(name, "per")
	lowest, bounded := node.Get("minimum").Float()
	highest, _ := node.Get("maximum").Float()
	isScale := bounded && lowest <= 0 && highest > 0 && highest <= widestScale
	return isPosition || isScale
}

// areCodes reports whether two values are codes of one form, such as DE and US, or en-GB and de-AT. A plain word may be
// prose.
func areCodes(said, actual string) bool {
	form := func(r rune) rune {
		switch {
		case unicode.IsUpper(r):
			return 'A'
		case unicode.IsLower(r):
			return 'a'
		case unicode.IsDigit(r):
			return '0'
		}
		return r
	}
	shape := strings.Map(form, said)
	return len(shape) > 1 && shape == strings.Map(form, actual) && strings.ContainsAny(shape[1:], "A0")
}
