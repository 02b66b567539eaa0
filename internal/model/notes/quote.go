package notes

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// shortestQuote is in bytes. A shorter quotation counts only if it is a whole text, since it would be found anywhere.
const shortestQuote = 3

// A Place is where a quotation stands in a tool's definition.
type Place struct {
	Node *document.Node
	// InKey says that the quotation is the node's key, which is a parameter's name.
	InKey bool
}

// Text returns the whole text that holds the quotation.
func (p Place) Text() string {
	if p.InKey {
		return p.Node.Key
	}
	return p.Node.Text
}

// Find returns the place of a quotation in a tool's definition. Models copy loosely, so letter case, spacing and
// the style of quotation marks are ignored.
func Find(tool *catalog.Tool, quote string) (Place, bool) {
	// Nearly every quotation is exact, and looking for that is much cheaper.
	place, found := findText(tool, quote, func(text string) string { return text })
	if found {
		return place, true
	}
	return findText(tool, LoosenQuote(quote), Loosen)
}

// LoosenQuote is Loosen for a quotation, which a model may have wrapped in quotation marks or ended with an ellipsis.
func LoosenQuote(quote string) string { return strings.Trim(Loosen(quote), `"'….。 `) }

var plainQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")

// Loosen returns text in the form in which quotations are compared.
func Loosen(text string) string {
	return strings.ToLower(plainQuotes.Replace(term.Unwrap(text)))
}

func findText(tool *catalog.Tool, quote string, normalize func(string) string) (Place, bool) {
	if strings.TrimSpace(quote) == "" {
		return Place{}, false
	}
	holds := func(text string) bool {
		text = normalize(text)
		return text == quote || len(quote) >= shortestQuote && strings.Contains(text, quote)
	}
	// A phrase that is in several places most likely comes from the name or the description.
	for _, key := range []string{"name", "description"} {
		node := tool.Definition.Get(key)
		if node.Is(document.String) && holds(node.Text) {
			return Place{Node: node}, true
		}
	}
	return findBelow(tool.Definition, holds)
}

func findBelow(node *document.Node, holds func(text string) bool) (Place, bool) {
	for _, child := range node.Children() {
		if node.Key == "properties" && holds(child.Key) {
			return Place{Node: child, InKey: true}, true
		}
		if child.Is(document.String) && holds(child.Text) {
			return Place{Node: child}, true
		}
		if place, found := findBelow(child, holds); found {
			return place, true
		}
	}
	return Place{}, false
}
