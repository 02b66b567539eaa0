package openapi

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// A flatBody is a body that is a plain object, so that its properties can be arguments of their own.
type flatBody struct {
	// parts holds the schema, and those that it takes in by $ref and allOf.
	parts []*document.Node
	// properties holds each part's properties that a request may have. A name can come several times.
	properties []*document.Node
	required   []*document.Node
	readOnly   map[string]bool
	// closed says that the body takes no other properties.
	closed bool
	// fewest and most bound the number of properties. most is negative if there is no limit.
	fewest, most int
}

// unflattenable holds the keywords that speak of the object as a whole, which the tool's arguments are not.
var unflattenable = []string{
	"not", "if", "enum", "const", "patternProperties", "propertyNames", "dependentRequired", "dependentSchemas",
	"dependencies",
}

// flatten returns nil for a body whose meaning would change if its properties stood among the other arguments.
func (in *input) flatten(written *document.Node) (*flatBody, error) {
	flat := &flatBody{readOnly: in.omittedIn(written), most: -1}
	isPlain, err := in.gather(referent{node: written}, &flat.parts)
	if !isPlain || err != nil {
		return nil, err
	}
	for _, part := range flat.parts {
		if err := flat.add(in, part); err != nil {
			return nil, err
		}
	}
	for _, part := range flat.parts {
		if !in.closesAlike(flat, part) {
			return nil, nil
		}
	}
	// A count of the arguments says how many are in the body only if the others are always there.
	countsProperties := flat.fewest > 1 || flat.most >= 0
	hasOptionalParameter := slices.ContainsFunc(in.arguments, func(a argument) bool { return !a.required })
	isBareObject := len(flat.properties)+len(flat.readOnly) == 0 && !flat.closed
	if isBareObject || countsProperties && hasOptionalParameter {
		return nil, nil
	}
	return flat, nil
}

func (flat *flatBody) add(in *input, part *document.Node) error {
	// Bundlers let a reference stand for all the properties.
	properties, err := in.object(part.Get("properties"), "properties")
	if err != nil {
		return err
	}
	for _, property := range properties.Members() {
		if !flat.readOnly[property.Key] {
			flat.properties = append(flat.properties, property)
		}
	}
	for _, name := range part.Get("required").Elements() {
		if name.Is(document.String) && !flat.readOnly[name.Text] {
			flat.required = append(flat.required, name)
		}
	}
	if fewest, ok := part.Get("minProperties").Float(); ok {
		flat.fewest = max(flat.fewest, int(fewest))
	}
	if most, ok := part.Get("maxProperties").Float(); ok && (flat.most < 0 || int(most) < flat.most) {
		flat.most = int(most)
	}
	flat.closed = flat.closed || part.Get("additionalProperties").IsFalse() ||
		part.Get("unevaluatedProperties").IsFalse()
	return nil
}

// closesAlike reports whether a part, if it takes no other properties, at least knows all that the body names.
func (in *input) closesAlike(flat *flatBody, part *document.Node) bool {
	var seen []*document.Node
	switch {
	case part.Get("additionalProperties").IsFalse():
		seen = []*document.Node{part}
	case part.Get("unevaluatedProperties").IsFalse():
		seen = in.partsOf(part)
	default:
		return true
	}
	known := map[string]bool{}
	for _, schema := range seen {
		properties, _ := in.follow(schema.Get("properties"))
		for _, property := range properties.Members() {
			known[property.Key] = true
		}
	}
	return !slices.ContainsFunc(flat.properties, func(property *document.Node) bool { return !known[property.Key] }) &&
		!slices.ContainsFunc(flat.required, func(name *document.Node) bool { return !known[name.Text] })
}

// gather lists a schema and those that it takes in by $ref and allOf. It reports whether all are plain objects.
func (in *input) gather(r referent, parts *[]*document.Node) (isPlain bool, err error) {
	schema := r.node
	if !schema.Is(document.Object) || len(*parts) >= document.MaxDepth {
		return false, nil
	}
	if slices.Contains(*parts, schema) {
		return true, nil
	}
	var inner []referent
	ref := schema.Get("$ref")
	if ref.Is(document.String) {
		if _, err := in.follow(schema); err != nil {
			return false, err
		}
		target, _ := in.target(ref)
		inner = append(inner, referent{target, in.inherits(ref, target)})
	}
	if !in.isOnlyReference(schema) {
		if !isPlainObject(schema, r.isBase) {
			return false, nil
		}
		*parts = append(*parts, schema)
		for _, part := range schema.Get("allOf").Elements() {
			inner = append(inner, referent{node: part})
		}
	}
	for _, part := range inner {
		if isPlain, err := in.gather(part, parts); !isPlain || err != nil {
			return false, err
		}
	}
	return true, nil
}

func isPlainObject(schema *document.Node, isBase bool) bool {
	isObject := schema.Get("type") == nil || schema.Get("type").Str() == "object" || schema.Get("properties") != nil
	isUnion := !isBase && schema.HasAny("oneOf", "anyOf")
	limitsOthers := len(schema.Get("additionalProperties").Members())+
		len(schema.Get("unevaluatedProperties").Members()) > 0
	return isObject && !isUnion && !limitsOthers && !schema.HasAny(unflattenable...)
}

func (in *input) addProperties(flat *flatBody) error {
	places := map[string]int{}
	for _, property := range flat.properties {
		schema, err := in.convert(property)
		if err != nil {
			return err
		}
		i, repeated := places[property.Key]
		if !repeated {
			places[property.Key] = len(in.arguments)
			in.arguments = append(in.arguments, argument{name: property.Key, in: rest.InBody, schema: schema})
		} else if first := in.arguments[i].schema; first.String() != schema.String() {
			description := cmp.Or(first.Get("description"), schema.Get("description"))
			in.arguments[i].schema = document.NewObject(document.NewArray(first, schema).Named("allOf")).At(first)
			setAnnotation(in.arguments[i].schema, description)
		}
	}
	for _, name := range flat.required {
		if _, defined := places[name.Text]; !defined {
			places[name.Text] = len(in.arguments)
			in.arguments = append(in.arguments, argument{
				name: name.Text, in: rest.InBody, schema: document.NewObject().At(name),
			})
		}
		in.arguments[places[name.Text]].required = true
	}
	return nil
}

// mayBeLeftOut reports whether an argument is in a body that need not be sent at all.
func (b *body) mayBeLeftOut(a argument) bool {
	return a.in == rest.InBody && b.flat != nil && !b.required
}

// isOpen reports whether an argument that the tool does not list is a property of the body.
func (b *body) isOpen() bool { return b.flat != nil && !b.flat.closed }

// addBodyConditions says in the tool's schema what the body's said of the object as a whole.
func (in *input) addBodyConditions() {
	if !in.body.isOpen() {
		in.schema.Append(document.NewBool(false).Named("additionalProperties"))
	}
	flat := in.body.flat
	if flat == nil {
		return
	}
	var parameters, required []string
	// No other key may stand for a property that is read-only, or that the tool calls by another name.
	refused := maps.Clone(flat.readOnly)
	for _, a := range in.arguments {
		key := a.schema.Key
		switch {
		case a.in != rest.InBody:
			parameters = append(parameters, key)
		case a.required:
			required = append(required, key)
		}
		if a.in == rest.InBody {
			refused[a.name] = true
		}
	}
	for _, a := range in.arguments {
		delete(refused, a.schema.Key)
	}
	if in.body.isOpen() {
		refuseNames(in.schema, slices.Sorted(maps.Keys(refused)))
	}
	in.addCounts(flat, parameters, required)
}

// addCounts bounds the number of the body's properties, and requires those that an optional body needs if it is sent.
func (in *input) addCounts(flat *flatBody, parameters, required []string) {
	if flat.most >= 0 {
		in.schema.Append(number(flat.most + len(parameters)).Named("maxProperties"))
	}
	// hasNoBody fits the arguments of which none is in the body.
	hasNoBody := document.NewObject(number(0).Named("maxProperties"))
	if len(parameters) > 0 {
		hasNoBody = document.NewObject(enumOf(parameters).Named("propertyNames"))
	}
	ifSent := in.schema
	if !in.body.required {
		ifSent = document.NewObject()
		if len(required) > 0 {
			ifSent.Append(stringList(required).Named("required"))
		}
	}
	needsSome := in.body.required && flat.fewest == 1 && len(required) == 0
	switch {
	case flat.fewest > 1, needsSome && len(parameters) == 0:
		ifSent.Append(number(flat.fewest + len(parameters)).Named("minProperties"))
	case needsSome:
		in.schema.Append(hasNoBody.Named("if"), document.NewBool(false).Named("then"))
	}
	if !in.body.required && len(ifSent.Members()) > 0 {
		in.schema.Append(hasNoBody.Named("if"), ifSent.Named("else"))
	}
}

// refuseNames keeps an object from having any of the names as a key.
func refuseNames(schema *document.Node, names []string) {
	if len(names) == 0 {
		return
	}
	refusal := document.NewObject(enumOf(names).Named("not"))
	own := schema.Get("propertyNames")
	if own != nil {
		refusal.Append(document.NewArray(own.Clone()).Named("allOf"))
	}
	schema.Set("propertyNames", refusal)
}

func enumOf(names []string) *document.Node {
	return document.NewObject(stringList(names).Named("enum"))
}

func stringList(texts []string) *document.Node {
	list := document.NewArray()
	for _, text := range texts {
		list.Append(document.NewString(text))
	}
	return list
}

func number(n int) *document.Node {
	// A whole number is always JSON.
	node, _ := document.ParseValue("number.json", []byte(strconv.Itoa(n)))
	return node
}
