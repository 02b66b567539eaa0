package schema

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

func (c *checker) checkForm(value *document.Node, f form) {
	switch f {
	case text:
		c.want(value, document.String)
	case flag:
		c.want(value, document.Bool)
	case list:
		c.want(value, document.Array)
	case number, positiveNumber, count:
		c.checkNumber(value, f)
	case exclusiveFlag:
		c.checkExclusiveFlag(value)
	case distinctValues:
		if c.want(value, document.Array) {
			c.checkFilled(value, allDialects)
			c.checkDistinct(value)
		}
	case typeNames:
		c.checkTypes(value)
	case names:
		c.checkNames(value)
	case regex:
		if c.want(value, document.String) {
			c.checkPattern(value, value.Text)
		}
	case uri, uriReference, identifier, anchor2019, anchor2020:
		if c.want(value, document.String) {
			c.checkAddress(value, f)
		}
	case oneSchema, schemaOrFlag, schemaList, schemaOrList:
		c.checkInPlace(value, f)
	case namesByName, vocabularies, schemasByName, schemasByPattern, dependencies:
		if c.want(value, document.Object) {
			for _, member := range value.Members() {
				c.checkEntry(member, f)
			}
		}
	}
}

func (c *checker) want(value *document.Node, kind document.Kind) bool {
	if !value.Is(kind) {
		c.mismatch(value, kind.String()).Help = helpForKind(value, kind)
	}
	return value.Is(kind)
}

func (c *checker) mismatch(value *document.Node, wanted string) *Problem {
	return c.fail(value, "%s must be %s, not %s", label(value), wanted, Describe(value))
}

func (c *checker) checkNumber(value *document.Node, f form) {
	if !c.want(value, document.Number) {
		return
	}
	switch n, _ := strconv.ParseFloat(value.Text, 64); {
	case f == positiveNumber && n <= 0:
		c.mismatch(value, "above 0").Help = "give a positive number, or delete the keyword"
	case f == count && (n < 0 || n != math.Trunc(n)):
		c.mismatch(value, "a whole number, 0 or more").Help = "for no limit, delete the keyword"
	}
}

func (c *checker) checkExclusiveFlag(value *document.Node) {
	if !value.Is(document.Bool) {
		c.mismatch(value, "a boolean").Help = `delete "$schema": dialects after draft-04 take a number here`
	} else if bound := inclusiveBound(value.Key); value.Parent().Get(bound) == nil {
		c.fail(value, "%q needs %q beside it", value.Key, bound).Help = fmt.Sprintf(
			"add %q, or delete the keyword",
			bound,
		)
	}
}

func inclusiveBound(exclusive string) string {
	return strings.ToLower(strings.TrimPrefix(exclusive, "exclusive"))
}

func (c *checker) checkFilled(values *document.Node, in Dialect) {
	if len(values.Elements()) == 0 && c.in&in != 0 {
		c.failIn(in, values, "%s must not be empty", label(values)).Help = "fill it, or delete the keyword"
	}
}

func (c *checker) checkDistinct(values *document.Node) {
	const fewValues = 16
	elements := values.Elements()
	var seen map[string]bool
	if len(elements) > fewValues {
		seen = make(map[string]bool, len(elements))
	}
	for i, element := range elements {
		var repeated bool
		if seen == nil {
			repeated = slices.ContainsFunc(
				elements[:i],
				func(earlier *document.Node) bool { return document.Equal(earlier, element) },
			)
		} else {
			key := identity(element)
			repeated, seen[key] = seen[key], true
		}
		if repeated {
			c.fail(element, "%s lists %s twice", label(values), Brief(element)).Help = "delete the repeat"
			return
		}
	}
}

func (c *checker) checkTypes(value *document.Node) {
	if !value.Is(document.Array) {
		c.checkType(value)
		return
	}
	c.checkFilled(value, allDialects)
	c.checkDistinct(value)
	for _, name := range value.Elements() {
		c.checkType(name)
	}
}

func (c *checker) checkType(name *document.Node) {
	switch {
	case name.Is(document.Null):
		c.mismatch(name, "the name of a type").Help = `write "null" in quotes, or name the value's type`
	case !name.Is(document.String):
		c.mismatch(name, "the name of a type").Help = helpForKind(name, document.String)
	case !slices.Contains(TypeNames(), name.Text):
		c.fail(name, "%s is not a JSON Schema type", Brief(name)).Help = helpForType(name.Text)
	}
}

func (c *checker) checkNames(value *document.Node) {
	if !c.want(value, document.Array) {
		return
	}
	c.checkFilled(value, Draft04)
	c.checkDistinct(value)
	for _, name := range value.Elements() {
		c.want(name, document.String)
	}
}

func (c *checker) checkPattern(at *document.Node, source string) {
	if cause := patternFault(source); cause != "" {
		problem := c.fail(at, "%s is not a regular expression: %s", Quote(source), cause)
		problem.Pattern = true
		problem.AtKey = !at.Is(document.String)
		problem.Help = "write it as JavaScript would, or delete it"
	}
}

func (c *checker) checkAddress(value *document.Node, f form) {
	switch f {
	case uri:
		if !isURI(value.Text) {
			c.mismatch(value, "a URL").Help = `delete "$schema" to mean 2020-12, or give the dialect's full URL`
		}
	case anchor2019, anchor2020:
		if !isAnchor(value.Text, f) {
			problem := c.mismatch(value, "a plain name")
			problem.Help = `start with a letter, and go on with letters, digits, "_", "-" and "."`
		}
	default:
		if _, err := url.Parse(value.Text); err != nil || strings.Contains(value.Text, `\`) {
			c.mismatch(value, "a URI reference").Help = "percent-encode its special characters, such as % as %25"
		} else if _, fragment, _ := strings.Cut(value.Text, "#"); f == identifier && fragment != "" {
			c.fail(value, `"$id" must not have a fragment`).Help = `delete it, or name the schema with "$anchor"`
		}
	}
}

func isURI(address string) bool {
	if dialectAt(address) != 0 && strings.HasPrefix(address, "http") {
		return true
	}
	parsed, err := url.Parse(address)
	return err == nil && parsed.IsAbs()
}

func isAnchor(name string, f form) bool {
	for i, r := range name {
		starts := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' && f == anchor2020
		follows := '0' <= r && r <= '9' || r == '-' || r == '.' || r == '_' || r == ':' && f == anchor2019
		if !starts && (i == 0 || !follows) {
			return false
		}
	}
	return name != ""
}

func (c *checker) checkInPlace(value *document.Node, f form) {
	switch {
	case f == schemaOrFlag && value.Is(document.Bool):
	case f.holds(true) && value.Is(document.Array):
		c.checkFilled(value, allDialects)
		for _, element := range value.Elements() {
			c.checkSchema(element)
		}
	case f == schemaList:
		c.want(value, document.Array)
	default:
		c.checkSchema(value)
	}
}

func (c *checker) checkEntry(entry *document.Node, f form) {
	switch {
	case f == vocabularies:
		if c.want(entry, document.Bool) && !isURI(entry.Key) {
			problem := c.fail(entry, "a vocabulary is named by a URL")
			problem.Help = `delete "$vocabulary", which only a meta-schema needs`
		}
	case f == namesByName, f == dependencies && entry.Is(document.Array):
		c.checkNames(entry)
	default:
		c.checkSchema(entry)
		if f == schemasByPattern {
			c.checkPattern(entry, entry.Key)
		}
	}
}

func (c *checker) checkSchema(value *document.Node) {
	switch value.Kind() {
	case document.Object:
	case document.Bool:
		problem := c.failIn(Draft04, value, "%s must be an object, not %s", label(value), value.Text)
		problem.Help = "write {} to allow any value"
	default:
		c.mismatch(value, "a schema").Help = helpForSchema(value)
	}
}

func helpForKind(value *document.Node, wanted document.Kind) string {
	_, notNumeric := strconv.ParseFloat(value.Str(), 64)
	switch {
	case value.Is(document.Null):
		return "leave it out instead of writing null"
	case value.Key == "required" && value.Is(document.Bool):
		return `delete it; a required property is named in the "required" list of the object that holds it`
	case strings.HasPrefix(value.Key, "exclusiveM") && value.Is(document.Bool):
		if bound := value.Parent().Get(inclusiveBound(value.Key)); value.IsTrue() && bound.Is(document.Number) {
			return fmt.Sprintf(
				"that is draft-04's form; write %q: %s and delete %q",
				value.Key,
				Brief(bound),
				bound.Key,
			)
		}
		return "that is draft-04's form; delete it, or give the bound itself"
	case wanted == document.Number && notNumeric == nil,
		wanted == document.Bool && (value.Text == "true" || value.Text == "false"):
		return "remove the quotes"
	case wanted == document.Object && value.Is(document.Array) && len(value.Elements()) == 0:
		return "write {}; some serialisers, such as PHP's, write an empty map as []"
	case wanted == document.Array:
		return "write a list, in square brackets"
	case wanted == document.String && value.Is(document.Object) && IsKeyword(value.Key):
		return fmt.Sprintf(`if this is a property called %q, move it under "properties"`, value.Key)
	}
	return "write " + wanted.String() + ", or delete it"
}

func helpForSchema(value *document.Node) string {
	switch {
	case value.Key == "items" && len(value.Elements()) == 1:
		return "remove the square brackets, so that the schema applies to every item"
	case value.Key == "items" && len(value.Elements()) > 1:
		return `2020-12 writes a tuple as "prefixItems"; for a mixed list, use "anyOf" inside "items"`
	case value.Is(document.Array) && len(value.Elements()) == 0:
		return helpForKind(value, document.Object)
	case value.Parent().Key == "properties" && IsKeyword(value.Key) &&
		(value.Key == "required" || !slices.Contains(TypeNames(), value.Text)):
		return fmt.Sprintf(`if this is the keyword %q, move it out of "properties"`, value.Key)
	case slices.Contains(TypeNames(), value.Str()):
		return fmt.Sprintf(`write {"type": %q}`, value.Text)
	}
	return `write an object, such as {"type": "string"}`
}

func helpForType(name string) string {
	lower := strings.ToLower(name)
	switch base, _, _ := strings.Cut(strings.TrimRight(lower, "0123456789"), "["); {
	case strings.HasSuffix(lower, "[]"), base == "list", base == "tuple", base == "set", base == "array":
		return `write "array", and describe the elements under "items"`
	case base == "int", base == "long", base == "uint", base == "bigint":
		return `write "integer"`
	case base == "float", base == "double", base == "decimal":
		return `write "number"`
	case base == "bool":
		return `write "boolean"`
	case base == "dict", base == "map", base == "json", base == "record":
		return `write "object"`
	case base == "str", base == "text", base == "enum", base == "file", base == "uuid", strings.HasPrefix(base, "date"):
		return `write "string"`
	}
	if nearest, ok := suggest.Nearest(name, TypeNames()); ok {
		return fmt.Sprintf("write %q", nearest)
	}
	return "choose from " + strings.Join(TypeNames(), ", ") + ", or list several"
}
