package document

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// AppendJSON appends compact JSON: keys and numbers as written, strings escaped as in RFC 8785.
func (n *Node) AppendJSON(dst []byte) []byte { return n.appendJSON(dst, false) }

// AppendCanonical appends the JSON of RFC 8785, which is the same however the value was ordered, spaced or spelled.
// It departs from the RFC in one way: an integer keeps all its digits, and a number beyond a float64 stays as written.
func (n *Node) AppendCanonical(dst []byte) []byte { return n.appendJSON(dst, true) }

// MarshalJSON gives the compact form, so a node can stand in a struct that is encoded as JSON.
func (n *Node) MarshalJSON() ([]byte, error) { return n.AppendJSON(nil), nil }

// String gives the compact form.
func (n *Node) String() string { return string(n.AppendJSON(nil)) }

// Indented returns the value as JSON indented by two spaces, with a final line break.
func (n *Node) Indented() []byte {
	value := jsontext.Value(n.AppendJSON(nil))
	// The compact form is valid JSON, so this cannot fail.
	_ = value.Indent(jsontext.WithIndent("  "))
	return append(value, '\n')
}

// Equal reports whether two values are the same, whatever their key order and the spelling of their numbers.
func Equal(a, b *Node) bool {
	if a.Kind() != b.Kind() || len(a.Children()) != len(b.Children()) {
		return false
	}
	if a.Is(String) {
		return a.Text == b.Text
	}
	return a == b || string(a.AppendCanonical(nil)) == string(b.AppendCanonical(nil))
}

func (n *Node) appendJSON(dst []byte, canonical bool) []byte {
	switch n.Kind() {
	case Absent:
		return append(dst, "null"...)
	case String:
		return AppendQuoted(dst, n.Text)
	case Number:
		if canonical {
			return appendCanonicalNumber(dst, n)
		}
	case Array:
		dst = append(dst, '[')
		for i, element := range n.items() {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = element.appendJSON(dst, canonical)
		}
		return append(dst, ']')
	case Object:
		members := n.items()
		if canonical && !slices.IsSortedFunc(members, compareKeys) {
			var small [smallObject]*Node
			members = append(small[:0], members...)
			slices.SortFunc(members, compareKeys)
		}
		dst = append(dst, '{')
		for i, member := range members {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = member.appendJSON(append(AppendQuoted(dst, member.Key), ':'), canonical)
		}
		return append(dst, '}')
	}
	return append(dst, n.Text...)
}

// AppendQuoted appends text as a JSON string, escaped as in RFC 8785.
func AppendQuoted(dst []byte, text string) []byte {
	quoted, rest := append(dst, '"'), text
	for rest != "" {
		plain, isASCII := plainLength(rest)
		if !isASCII && !utf8.ValidString(rest[:plain]) {
			break
		}
		quoted = append(quoted, rest[:plain]...)
		rest = rest[plain:]
		if rest == "" || commonEscapes[rest[0]] == 0 {
			break
		}
		quoted = append(quoted, '\\', commonEscapes[rest[0]])
		rest = rest[1:]
	}
	if rest == "" {
		return append(quoted, '"')
	}
	// The only error is for invalid UTF-8, which has then been written as U+FFFD.
	dst, _ = jsontext.AppendQuote(dst, text)
	return dst
}

// commonEscapes holds what follows the backslash. Text that needs a rarer escape is left to the library.
var commonEscapes = [256]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't'}

// plainLength returns the length of the start of text that has no control, quote or backslash, and whether that is all
// ASCII.
func plainLength(text string) (length int, isASCII bool) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	var seen uint64
	for ; length+8 <= len(text); length += 8 {
		eight := binary.LittleEndian.Uint64([]byte(text[length : length+8]))
		// Only such a byte starts a borrow that sets its top bit.
		if ((eight-' '*ones)|((eight^'"'*ones)-ones)|((eight^'\\'*ones)-ones))&^eight&tops != 0 {
			break
		}
		seen |= eight
	}
	for ; length < len(text) && text[length] >= ' ' && text[length] != '"' && text[length] != '\\'; length++ {
		seen |= uint64(text[length])
	}
	return length, seen&tops == 0
}

func appendCanonicalNumber(dst []byte, n *Node) []byte {
	if !strings.ContainsAny(n.Text, ".eE") && n.Text != "-0" {
		return append(dst, n.Text...)
	}
	value := jsontext.Value(n.Text)
	_, fits := n.Float()
	if !fits || value.Canonicalize() != nil {
		return append(dst, n.Text...)
	}
	return append(dst, value...)
}

// compareKeys orders by UTF-16 code units, which differs from byte order only from U+E000 up.
func compareKeys(a, b *Node) int {
	for i := range min(len(a.Key), len(b.Key)) {
		x, y := a.Key[i], b.Key[i]
		if x != y {
			if x >= 0xEE && y >= 0xEE {
				return slices.Compare(utf16.Encode([]rune(a.Key)), utf16.Encode([]rune(b.Key)))
			}
			return cmp.Compare(x, y)
		}
	}
	return cmp.Compare(len(a.Key), len(b.Key))
}
