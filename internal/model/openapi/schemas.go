package openapi

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// maxValues limits what all the tools may hold, since each has its own copy of every schema that it reaches.
const maxValues = 5_000_000

var errTooLarge = fmt.Errorf("by this operation, the schemas that the tools refer to expand past the limit of %d "+
	"values; choose fewer operations in the config", maxValues)

// schemas copies the schemas of one tool as JSON Schema 2020-12. What they refer to goes under the tool's $defs.
type schemas struct {
	*description
	// omits is the keyword of the properties to leave out: readOnly for an input, and writeOnly for an output.
	omits   string
	reached []referent
	names   map[referent]string
	taken   map[string]bool
}

// A referent is a schema that a reference leads to. A base is taken without its oneOf and anyOf.
type referent struct {
	node   *document.Node
	isBase bool
}

func (d *description) newSchemas(omits string) *schemas {
	return &schemas{description: d, omits: omits, names: map[referent]string{}, taken: map[string]bool{}}
}

// addDefinitions puts under a tool's schema every schema that has been reached, and that those reach.
func (s *schemas) addDefinitions(root *document.Node) error {
	all := document.NewObject()
	for i := 0; i < len(s.reached); i++ {
		copied, err := s.convertReferent(s.reached[i])
		if err != nil {
			return err
		}
		all.Append(copied.Named(s.names[s.reached[i]]))
	}
	if len(s.reached) > 0 {
		root.Append(all.Named("$defs"))
	}
	return nil
}

func (s *schemas) reach(target referent) string {
	if s.names[target] == "" {
		file := filepath.Base(s.file.Holder(target.node).Name)
		base := cmp.Or(legal(cmp.Or(target.node.Key, strings.TrimSuffix(file, filepath.Ext(file)))), "schema")
		if target.isBase {
			base += "Base"
		}
		name := base
		if s.taken[name] {
			name = base + "_" + strconv.Itoa(len(s.reached)+1)
		}
		for s.taken[name] {
			name += "_"
		}
		s.reached = append(s.reached, target)
		s.names[target] = name
		s.taken[name] = true
	}
	return "#/$defs/" + s.names[target]
}

// inline is convert for a schema that stands alone as an argument, and so need not be a mere reference.
func (s *schemas) inline(written *document.Node) (*document.Node, error) {
	if _, err := s.follow(written); err != nil {
		return nil, err
	}
	// From 3.1, a reference on the way may have constraints beside it.
	for s.isOnlyReference(written) && written.Get("description") == nil {
		written, _ = s.target(written.Get("$ref"))
	}
	return s.convert(written)
}

// ofSwaggerParameter returns the schema that Swagger 2.0 mixes with a parameter's other fields.
func (s *schemas) ofSwaggerParameter(parameter *document.Node) (*document.Node, error) {
	copied, err := s.convert(parameter)
	copied.DeleteFunc(func(member *document.Node) bool {
		ofParameter := []string{
			"name", "in", "required", "allowEmptyValue", "style", "explode", "allowReserved", "content",
		}
		return slices.Contains(ofParameter, member.Key) || member.Key == "examples" && member.Is(document.Object)
	})
	return copied, err
}

func (s *schemas) convert(written *document.Node) (*document.Node, error) {
	return s.convertReferent(referent{node: written})
}

func (s *schemas) convertReferent(r referent) (*document.Node, error) {
	written := r.node
	if !written.Is(document.Object) {
		// Lint reports what is no schema.
		return s.copyValue(written)
	}
	copied := document.NewObject().At(written).Named(written.Key)
	isOnlyReference := s.isOnlyReference(written)
	for _, member := range written.Members() {
		// A description beside a reference changes no meaning, and helps the model.
		isIgnored := isOnlyReference && member.Key != "$ref" && member.Key != "description"
		if isIgnored || isOpenAPIsOwn(member.Key) || r.isBase && isUnion(member.Key) {
			continue
		}
		converted, err := s.convertMember(member)
		if err != nil {
			return nil, err
		}
		copied.Append(converted)
	}
	if !isOnlyReference {
		s.unrequireOmitted(copied, written)
		s.refuseReadOnly(copied, written)
		s.discriminate(copied, written)
		modernize(copied, written, s.older)
	}
	return copied, s.count(1)
}

// isOpenAPIsOwn also holds for definitions and identifiers, since whatever is referred to moves to the tool's own
// $defs.
func isOpenAPIsOwn(keyword string) bool {
	switch keyword {
	case "nullable", "discriminator", "xml", "externalDocs", "collectionFormat", "writeOnly",
		"$id", "$schema", "$anchor", "$dynamicAnchor", "$defs", "definitions":
		return true
	}
	return strings.HasPrefix(keyword, "x-")
}

func (s *schemas) convertMember(member *document.Node) (*document.Node, error) {
	holds := schema.Subschemas(member.Key)
	switch {
	case member.Key == "$ref" && member.Is(document.String):
		if _, err := s.follow(member.Parent()); err != nil {
			return nil, err
		}
		target, _ := s.target(member)
		return document.NewString(s.reach(referent{target, s.inherits(member, target)})).At(member).Named("$ref"), nil
	case member.Key == "$dynamicRef" && member.Is(document.String) && member.Parent().Get("$ref") == nil:
		// It is taken to mean the schema that it names where it stands.
		target, err := s.target(member)
		if err != nil {
			return nil, err
		}
		return document.NewString(s.reach(referent{node: target})).At(member).Named("$ref"), nil
	case holds == schema.InPlace && !member.Is(document.Array):
		return s.convert(member)
	case holds == schema.NoSchemas, len(member.Children()) == 0:
		return s.copyValue(member)
	}
	held, err := s.follow(member)
	if err != nil {
		return nil, err
	}
	list := document.NewArray()
	if member.Is(document.Object) {
		list = document.NewObject()
	}
	for _, child := range held.Children() {
		if member.Key == "properties" && s.isOmitted(child) {
			continue
		}
		converted, err := s.convert(child)
		if err != nil {
			return nil, err
		}
		list.Append(converted)
	}
	return list.At(member).Named(member.Key), nil
}

func (s *schemas) copyValue(value *document.Node) (*document.Node, error) {
	if err := s.count(size(value)); err != nil {
		return nil, err
	}
	return value.Clone(), nil
}

// size counts a long text as the several values that it costs to check and to write.
func size(value *document.Node) int {
	total := 1 + len(value.Text)/64
	for _, child := range value.Children() {
		total += size(child)
	}
	return total
}

func (d *description) count(values int) error {
	d.values += values
	if d.values > maxValues {
		return errTooLarge
	}
	return nil
}
