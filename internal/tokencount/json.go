package tokencount

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

// A jsonWriter writes a schema as it would be after some edits, which spares a copy for each saving that is weighed.
type jsonWriter struct {
	edits trim.Edits
	// likePython writes as json.dumps(sort_keys=True, ensure_ascii=False) does. Otherwise the JSON is compact, and in
	// its own order.
	likePython bool
}

func (w jsonWriter) append(dst []byte, node *document.Node) []byte {
	switch node.Kind() {
	case document.String:
		return document.AppendQuoted(dst, node.Text)
	case document.Array:
		return append(w.appendChildren(append(dst, '['), node.Elements(), false), ']')
	case document.Object:
		members := node.Members()
		if w.likePython && len(members) > 1 {
			var room [16]*document.Node
			members = append(room[:0], members...)
			slices.SortFunc(members, func(a, b *document.Node) int { return strings.Compare(a.Key, b.Key) })
		}
		return append(w.appendChildren(append(dst, '{'), members, true), '}')
	case document.Number:
		if w.likePython {
			return appendPythonNumber(dst, node)
		}
	}
	return append(dst, node.Text...)
}

func (w jsonWriter) appendChildren(dst []byte, children []*document.Node, withKeys bool) []byte {
	start := len(dst)
	for _, child := range children {
		value := w.edits.After(child)
		if value == nil {
			continue
		}
		if len(dst) > start {
			dst = w.appendSeparator(dst, ',')
		}
		if withKeys {
			dst = w.appendSeparator(document.AppendQuoted(dst, child.Key), ':')
		}
		dst = w.append(dst, value)
	}
	return dst
}

func (w jsonWriter) appendSeparator(dst []byte, separator byte) []byte {
	if w.likePython {
		return append(dst, separator, ' ')
	}
	return append(dst, separator)
}

// appendPythonNumber keeps an integer as written, and spells 1.50 as 1.5, 1e3 as 1000.0 and 0.00001 as 1e-05.
func appendPythonNumber(dst []byte, number *document.Node) []byte {
	if !strings.ContainsAny(number.Text, ".eE") {
		return append(dst, number.Text...)
	}
	value, fits := number.Float()
	size := math.Abs(value)
	switch {
	case !fits:
		return append(dst, number.Text...)
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.AppendFloat(dst, value, 'e', -1, 64)
	case value == math.Trunc(value):
		return strconv.AppendFloat(dst, value, 'f', 1, 64)
	}
	return strconv.AppendFloat(dst, value, 'f', -1, 64)
}
