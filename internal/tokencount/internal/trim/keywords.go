package trim

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Padding is the keywords that generators add to a schema without being asked.
type Padding struct {
	// Idle keywords reject no value.
	Idle []*document.Node
	// FormatPatterns spell out the format that stands beside them.
	FormatPatterns []*document.Node
	// IntegerLimits are those of a machine's integers, not of the tool.
	IntegerLimits []*document.Node
}

// Padding finds all three kinds in one pass.
func (s *Schema) Padding() (found Padding) {
	unevaluated := false
	for _, site := range s.sites {
		for _, keyword := range site.Node.Members() {
			switch {
			case isIdle(keyword):
				found.Idle = append(found.Idle, keyword)
			case keyword.Key == "pattern" && spellsOutFormat(keyword):
				found.FormatPatterns = append(found.FormatPatterns, keyword)
			case isIntegerLimit(keyword):
				found.IntegerLimits = append(found.IntegerLimits, keyword)
			case keyword.Key == "unevaluatedProperties":
				unevaluated = true
			}
		}
	}
	if unevaluated || s.opaque || s.refersToKeywords() { // then even an empty schema can matter
		found.Idle = nil
	}
	return found
}

func (s *Schema) refersToKeywords() bool {
	return slices.ContainsFunc(s.refs, func(ref reference) bool { return ref.to > 0 && isIdle(s.sites[ref.to].Node) })
}

func isIdle(keyword *document.Node) bool {
	switch keyword.Key {
	case "additionalProperties":
		// With no properties beside it, it is what tells a model that the object is free-form.
		acceptsAll := keyword.IsTrue() || keyword.Is(document.Object) && len(keyword.Members()) == 0
		return acceptsAll && len(keyword.Parent().Get("properties").Members()) > 0
	case "propertyNames":
		return len(keyword.Members()) == 1 && keyword.Get("type").Str() == "string"
	case "format":
		return isNumberFormat(keyword.Str())
	}
	return false
}

// isNumberFormat accepts the names of machine types, such as uint32, which JSON Schema does not define.
func isNumberFormat(format string) bool {
	return slices.Contains([]string{"int", "uint", "float", "double"}, strings.TrimRight(format, "0123456789"))
}

func spellsOutFormat(pattern *document.Node) bool {
	// A shorter one narrows the format, as ^https:// does.
	const shortest = 40
	switch pattern.Parent().Get("format").Str() {
	case "date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid":
		return len(pattern.Str()) >= shortest
	}
	return false
}

const largestSafeInteger = "9007199254740991"

func isIntegerLimit(keyword *document.Node) bool {
	switch keyword.Key {
	case "minimum":
		return slices.Contains([]string{"-" + largestSafeInteger, "-2147483648", "-9223372036854775808"}, keyword.Text)
	case "maximum":
		limits := []string{
			largestSafeInteger, "2147483647", "4294967295", "9223372036854775807", "18446744073709551615",
		}
		return slices.Contains(limits, keyword.Text)
	}
	return false
}

// DroppingNulls returns the edits that take away null as a second way to leave a property out.
// It spares a property whose description speaks of null, as that of a field to be cleared does.
func (s *Schema) DroppingNulls() Edits {
	changes := Edits{}
	required := map[*document.Node]map[string]bool{}
	isRequired := func(property site) bool {
		owner := property.Parent.Node
		if required[owner] == nil {
			required[owner] = map[string]bool{}
			for _, name := range owner.Get("required").Elements() {
				required[owner][name.Text] = true
			}
		}
		return required[owner][property.Node.Key]
	}
	// Inner properties go first, so that an outer one takes them over as changed.
	for _, site := range slices.Backward(s.sites) {
		if !site.IsProperty() {
			continue
		}
		null := nullChoice(site.Node)
		if null == nil || isRequired(site) && !isGoSlice(site.Node) ||
			strings.Contains(site.Node.Get("description").Str(), "null") {
			continue
		}
		byDefault := site.Node.Get("default")
		if byDefault.Is(document.Null) {
			changes[byDefault] = nil
		}
		changes.dropChoice(site.Node, null)
	}
	return changes
}

// nullChoice returns the entry of a schema's list of types, or of its anyOf, that admits null beside something else.
func nullChoice(node *document.Node) *document.Node {
	isNull := func(choice *document.Node) bool {
		return choice.Str() == "null" || len(choice.Members()) == 1 && choice.Get("type").Str() == "null"
	}
	for _, keyword := range [...]string{"type", "anyOf"} {
		choices := node.Get(keyword).Elements()
		if len(choices) > 1 {
			at := slices.IndexFunc(choices, isNull)
			if at >= 0 {
				return choices[at]
			}
		}
	}
	return nil
}

func isGoSlice(node *document.Node) bool {
	return slices.Equal(schema.Types(node), []string{"null", "array"})
}

// dropChoice takes one choice out of a node's list, and puts the last one left in the place of the list.
func (e Edits) dropChoice(node, choice *document.Node) {
	list := choice.Parent()
	e[choice] = nil
	if len(list.Elements()) > 2 {
		return
	}
	other := list.Elements()[0]
	if other == choice {
		other = list.Elements()[1]
	}
	if list.Key == "type" {
		e[list] = other.Clone()
		return
	}
	own := node.ByKey()
	clashes := func(keyword *document.Node) bool { return own[keyword.Key] != nil }
	if other.Is(document.Object) && !slices.ContainsFunc(other.Members(), clashes) {
		e[list] = nil
		e[node] = e.copy(other).Append(e.copy(node).Members()...)
	}
}
