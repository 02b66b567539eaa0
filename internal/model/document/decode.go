package document

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
)

// Decoder is implemented by a type that decodes itself.
type Decoder interface {
	DecodeNode(f *File, n *Node) error
}

// Field is a struct field as Decode sees it, described by its tags:
// json gives the key, doc the meaning, enum the allowed strings, and required:"true" that it must not be empty.
type Field struct {
	Key, Doc string
	Enum     []string
	Required bool
	Type     reflect.Type
	Index    []int
}

// fieldsByType spares reading a type's tags again for each entry of a long file.
var fieldsByType sync.Map

// Fields lists the keys of a struct type, those of embedded structs included.
// The caller must not change the result.
func Fields(structType reflect.Type) []Field {
	if known, ok := fieldsByType.Load(structType); ok {
		return known.([]Field)
	}
	var fields []Field
	for _, field := range reflect.VisibleFields(structType) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		fields = append(fields, Field{
			Key: key, Doc: field.Tag.Get("doc"), Enum: strings.Fields(field.Tag.Get("enum")),
			Required: field.Tag.Get("required") == "true", Type: field.Type, Index: field.Index,
		})
	}
	fieldsByType.Store(structType, fields)
	return fields
}

// Decode stores a node in the value that target points to, strictly: an unknown key, a wrong type or a negative
// number is an error with its position. Null leaves the target alone. A struct's field `At Position` receives the
// struct's position, and a *Node receives the node itself.
func (f *File) Decode(n *Node, target any) error {
	return f.decode(n, reflect.ValueOf(target).Elem(), nil)
}

func (f *File) decode(n *Node, target reflect.Value, enum []string) error {
	if n == nil || n.kind == Null {
		return nil
	}
	switch custom := target.Addr().Interface().(type) {
	case Decoder:
		return custom.DecodeNode(f, n)
	case **Node:
		*custom = n
		return nil
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return f.decode(n, target.Elem(), enum)
	case reflect.Struct:
		return f.decodeStruct(n, target)
	case reflect.Map:
		return f.decodeMap(n, target, enum)
	case reflect.Slice:
		return f.decodeSlice(n, target, enum)
	case reflect.String:
		return f.decodeString(n, target, enum)
	case reflect.Bool:
		if n.kind != Bool {
			return f.mismatch(n, "true or false")
		}
		target.SetBool(n.IsTrue())
	case reflect.Int:
		value, err := strconv.ParseInt(n.Text, 10, 0)
		if n.kind != Number || err != nil || value < 0 {
			return f.mismatch(n, "a whole number, 0 or more")
		}
		target.SetInt(value)
	case reflect.Float64:
		value, ok := n.Float()
		if !ok || value < 0 {
			return f.mismatch(n, "a number, 0 or more")
		}
		target.SetFloat(value)
	default:
		return f.Errorf(n, "cannot decode into %s", target.Type())
	}
	return nil
}

// decodeString takes any scalar as written, since YAML users leave the quotes off version: 2.10 and PIN: 0042.
func (f *File) decodeString(n *Node, target reflect.Value, enum []string) error {
	if n.kind == Array || n.kind == Object {
		return f.mismatch(n, "text")
	}
	value := f.spelling(n)
	if len(enum) > 0 {
		value = strings.ToLower(value)
		if !slices.Contains(enum, value) {
			return f.Errorf(n, "%v", suggest.Unknown(n.label(), n.Text, enum))
		}
	}
	target.SetString(value)
	return nil
}

func (f *File) decodeSlice(n *Node, target reflect.Value, enum []string) error {
	if n.kind != Array {
		return f.mismatch(n, "a list, as in [a, b]")
	}
	target.Set(reflect.MakeSlice(target.Type(), len(n.items()), len(n.items())))
	for i, element := range n.items() {
		if element.kind == Null {
			return f.Errorf(element, "%s has an empty entry", n.label())
		}
		if err := f.decode(element, target.Index(i), enum); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) decodeMap(n *Node, target reflect.Value, enum []string) error {
	if n.kind != Object {
		return f.mismatch(n, "a mapping of names to values")
	}
	target.Set(reflect.MakeMap(target.Type()))
	for _, member := range n.items() {
		value := reflect.New(target.Type().Elem()).Elem()
		if err := f.decode(member, value, enum); err != nil {
			return err
		}
		target.SetMapIndex(reflect.ValueOf(member.Key).Convert(target.Type().Key()), value)
	}
	return nil
}

func (f *File) decodeStruct(n *Node, target reflect.Value) error {
	if n.kind != Object {
		return f.mismatch(n, "a mapping of keys to values")
	}
	at := target.FieldByName("At")
	if at.IsValid() {
		at.Set(reflect.ValueOf(f.Position(n)))
	}
	fields := Fields(target.Type())
	keys := make([]string, len(fields))
	for i, field := range fields {
		keys[i] = field.Key
	}
	for _, member := range n.items() {
		i := slices.Index(keys, member.Key)
		if i < 0 {
			return f.KeyErrorf(member, "%v", suggest.Unknown("key", member.Key, keys))
		}
		if err := f.decode(member, target.FieldByIndex(fields[i].Index), fields[i].Enum); err != nil {
			return err
		}
	}
	for _, field := range fields {
		value := target.FieldByIndex(field.Index)
		if field.Required &&
			(value.IsZero() || value.Kind() == reflect.String && strings.TrimSpace(value.String()) == "") {
			return f.Errorf(n, "%s needs %q", n.label(), field.Key)
		}
	}
	return nil
}

func (f *File) mismatch(n *Node, want string) error {
	got := n.kind.String()
	if n.kind == Number || n.kind == Bool {
		got = n.Text
	}
	return f.Errorf(n, "%s must be %s, not %s", n.label(), want, got)
}

// label names the node in a message.
func (n *Node) label() string {
	switch {
	case n.parent == nil:
		return "the file"
	case n.parent.kind == Array:
		return fmt.Sprintf("an entry of %s", n.parent.label())
	}
	return n.Key
}
