package rest

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A pair is one field of a query or a form, before and after it is percent-encoded.
type pair struct {
	name, value string
	// encoded is value as a URL has it, in which a delimiter differs from the same character in an item.
	encoded string
}

// textOf writes a value that has no style of its own. Null is empty, and a list or an object is JSON.
func textOf(value *document.Node) string {
	switch {
	case value.Is(document.Null):
		return ""
	case isComposite(value):
		return string(value.AppendJSON(nil))
	}
	return value.Text
}

func isComposite(value *document.Node) bool {
	return value.Is(document.Array) || value.Is(document.Object)
}

// contentOf writes a value in a media type.
func contentOf(value *document.Node, contentType string) string {
	if isJSON(contentType) {
		return string(value.AppendJSON(nil))
	}
	return textOf(value)
}

// itemsOf returns what a style that does not explode lists: a list's items, an object's keys and values, or the value.
func itemsOf(value *document.Node) []string {
	if !isComposite(value) {
		return []string{textOf(value)}
	}
	var items []string
	for _, child := range value.Children() {
		if value.Is(document.Object) {
			items = append(items, child.Key)
		}
		items = append(items, textOf(child))
	}
	return items
}

// delimiter returns what stands between the items of a value that is not exploded.
func (e Encoding) delimiter() string {
	switch cmp.Or(e.CollectionFormat, e.Style) {
	case "spaceDelimited", "ssv":
		return " "
	case "pipeDelimited", "pipes":
		return "|"
	case "tsv":
		return "\t"
	}
	return ","
}

// explodes reports whether each item of a value is written by itself.
func (e Encoding) explodes(style string) bool {
	switch {
	case e.CollectionFormat != "":
		return e.CollectionFormat == "multi"
	case e.Explode != nil:
		return *e.Explode
	}
	return style == "form"
}

// join encodes items and puts a delimiter between them. It refuses an item that would be read back as two.
func join(items []string, delimiter, written string, encode func(string) string) (string, error) {
	encoded := make([]string, len(items))
	for i, item := range items {
		encoded[i] = encode(item)
		if strings.Contains(encoded[i], written) {
			return "", fmt.Errorf("an item cannot hold %q, which stands between the items", delimiter)
		}
	}
	return strings.Join(encoded, written), nil
}

// joined writes a value that is not exploded.
func (e Encoding) joined(value *document.Node, encode func(string) string) (string, error) {
	if !isComposite(value) {
		return encode(textOf(value)), nil
	}
	delimiter := e.delimiter()
	written := delimiter
	if delimiter != "," {
		written = encode(delimiter)
	}
	return join(itemsOf(value), delimiter, written, encode)
}

// expand writes a value for a path or a header, in the style simple, label or matrix.
func (e Encoding) expand(name string, value *document.Node, encode func(string) string) (string, error) {
	if e.ContentType != "" {
		return encode(contentOf(value, e.ContentType)), nil
	}
	prefix, separator, label := "", ",", ""
	switch e.Style {
	case "label":
		prefix, separator = ".", "."
	case "matrix":
		prefix, separator, label = ";", ";", encode(name)
	}
	labelled := func(label, text string) string {
		if label == "" || text == "" && e.Style == "matrix" {
			return label + text
		}
		return label + "=" + text
	}
	if !e.explodes(e.Style) || len(value.Children()) == 0 {
		text, err := e.joined(value, encode)
		return prefix + labelled(label, text), err
	}
	var items []string
	for _, child := range value.Children() {
		if value.Is(document.Object) {
			label = encode(child.Key)
		}
		items = append(items, labelled(label, encode(textOf(child))))
	}
	text, err := join(items, separator, separator, asItIs)
	return prefix + text, err
}

// pairs writes a value for a query or a form, in the style form, spaceDelimited, pipeDelimited or deepObject.
func (e Encoding) pairs(name string, value *document.Node) ([]pair, error) {
	encode := escape
	if e.AllowReserved {
		encode = escapeAllowingReserved
	}
	one := func(name, text string) pair { return pair{name, text, encode(text)} }
	style := cmp.Or(e.Style, "form")
	switch {
	case e.ContentType != "":
		return []pair{one(name, contentOf(value, e.ContentType))}, nil
	case value.Is(document.Null):
		return nil, nil
	case style == "deepObject":
		return appendDeep(nil, name, value, one), nil
	case !isComposite(value):
		return []pair{one(name, textOf(value))}, nil
	case !e.explodes(style):
		encoded, err := e.joined(value, encode)
		return []pair{{name, strings.Join(itemsOf(value), e.delimiter()), encoded}}, err
	}
	var pairs []pair
	for _, child := range value.Children() {
		if value.Is(document.Object) {
			name = child.Key
		}
		if !child.Is(document.Null) {
			pairs = append(pairs, one(name, textOf(child)))
		}
	}
	return pairs, nil
}

// appendDeep writes name[key]=value. OpenAPI leaves deeper values undefined, and the APIs that use the style for them
// take name[key][0]=value, and name= for an empty one.
func appendDeep(pairs []pair, name string, value *document.Node, one func(name, text string) pair) []pair {
	if !isComposite(value) {
		return append(pairs, one(name, textOf(value)))
	}
	if len(value.Children()) == 0 {
		return append(pairs, one(name, ""))
	}
	for i, child := range value.Children() {
		key := child.Key
		if value.Is(document.Array) {
			key = strconv.Itoa(i)
		}
		pairs = appendDeep(pairs, name+"["+key+"]", child, one)
	}
	return pairs
}

func encodePairs(pairs []pair) string {
	fields := make([]string, len(pairs))
	for i, p := range pairs {
		fields[i] = escape(p.name) + "=" + p.encoded
	}
	return strings.Join(fields, "&")
}

// checkOwnNames refuses the pairs of one value if a key in it has given one the name of another field. An exploded
// object could otherwise set any parameter, such as one that is bound to the caller.
func checkOwnNames(pairs []pair, own string, isField func(name string) bool) error {
	for _, p := range pairs {
		base, _, _ := strings.Cut(p.name, "[")
		ownBase, _, _ := strings.Cut(own, "[")
		if p.name != own && (isField(p.name) || base != ownBase && isField(base)) {
			return fmt.Errorf("it cannot set %q, which is another parameter", p.name)
		}
	}
	return nil
}
