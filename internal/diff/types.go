package diff

import (
	"math"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// typeSet is the JSON types that a schema admits. A number is an integer or a fraction.
type typeSet uint8

const (
	typeString typeSet = 1 << iota
	typeInteger
	typeFraction
	typeBoolean
	typeArray
	typeObject
	typeNull

	typeNumber = typeInteger | typeFraction
	typeAny    = typeNull<<1 - 1
)

// typeNames has number before integer, so that a set with both is named once.
var typeNames = [...]struct {
	name string
	set  typeSet
}{
	{"string", typeString}, {"number", typeNumber}, {"integer", typeInteger}, {"boolean", typeBoolean},
	{"array", typeArray}, {"object", typeObject}, {"null", typeNull},
}

func (t typeSet) has(other typeSet) bool { return t&other == other }

// each splits the set into the types that have a name.
func (t typeSet) each() (sets []typeSet, names []string) {
	for _, one := range typeNames {
		if t.has(one.set) {
			sets, names, t = append(sets, one.set), append(names, one.name), t&^one.set
		}
	}
	return sets, names
}

func (t typeSet) String() string {
	switch t {
	case 0:
		return "nothing"
	case typeAny, typeAny &^ typeNull:
		return "anything"
	case typeFraction:
		return "number"
	}
	_, names := t.each()
	return strings.Join(names, " or ")
}

// declaredTypes reads a schema's "type", and reports whether it could.
func declaredTypes(node *document.Node) (types typeSet, ok bool) {
	for _, name := range schema.Types(node) {
		known := false
		for _, one := range typeNames {
			if strings.EqualFold(one.name, name) {
				types, known = types|one.set, true
			}
		}
		if !known {
			return 0, false
		}
	}
	return types, types != 0
}

func typeOf(value *document.Node) typeSet {
	number, ok := value.Float()
	if ok && number == math.Trunc(number) {
		return typeInteger
	}
	return [...]typeSet{
		document.Null: typeNull, document.Bool: typeBoolean, document.Number: typeFraction,
		document.String: typeString, document.Array: typeArray, document.Object: typeObject,
	}[value.Kind()]
}
