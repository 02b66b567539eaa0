package openapi

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// An argument is a parameter or a part of the body.
type argument struct {
	name, in string
	required bool
	schema   *document.Node
	// parameter is nil for an argument that no parameter describes.
	parameter *document.Node
	// contentType is set for a parameter that has a media type in place of a style.
	contentType string
}

// An input is the arguments of one operation, and their schema.
type input struct {
	*schemas
	arguments []argument
	body      body
	schema    *document.Node
}

func (d *description) input(o operation) (*input, error) {
	in := &input{schemas: d.newSchemas(readOnly)}
	parameters, err := d.parameters(o)
	if err != nil {
		return nil, err
	}
	// A body's properties are counted beside the other arguments, so those come first.
	var swaggerBody *parameter
	for _, p := range parameters {
		if p.Get("in").Text == "body" {
			swaggerBody = &p
		} else if err := in.addParameter(p); err != nil {
			return nil, err
		}
	}
	if swaggerBody != nil {
		in.body.contentType = "application/json"
		err = in.addBody(swaggerBody.Get("schema"), swaggerBody.Node, swaggerBody.description)
	} else {
		err = in.addRequestBody(o.node.Get("requestBody"))
	}
	if err != nil {
		return nil, err
	}
	in.addUndeclared(o)
	in.chooseAmong(cmp.Or(o.node.Get("consumes"), d.root.Get("consumes")).Strings())
	in.assemble()
	return in, in.addDefinitions(in.schema)
}

// A parameter is a parameter object, and its description, which a reference to it may have replaced.
type parameter struct {
	*document.Node
	description *document.Node
}

// parameters returns those of the path, with the operation's own in their place or after them.
func (d *description) parameters(o operation) ([]parameter, error) {
	var merged []parameter
	places := map[[2]string]int{}
	for _, written := range []*document.Node{o.shared, o.node.Get("parameters")} {
		list, err := d.follow(written)
		if err != nil {
			return nil, err
		}
		if list != nil && !list.Is(document.Array) && !list.Is(document.Null) {
			return nil, d.file.Errorf(list, "parameters must be a list, not %s", list.Kind())
		}
		for _, entry := range list.Elements() {
			node, err := d.object(entry, "a parameter")
			if err != nil {
				return nil, err
			}
			name, place := node.Get("name"), node.Get("in").Str()
			if name == nil || name.Text == "" || place == "" {
				return nil, d.file.Errorf(node, `a parameter needs "name" and "in"`)
			}
			key := [2]string{name.Text, place}
			if _, repeated := places[key]; !repeated {
				places[key] = len(merged)
				merged = append(merged, parameter{})
			}
			merged[places[key]] = parameter{node, d.descriptionAlong(entry)}
		}
	}
	return merged, nil
}

// descriptionAlong returns the description of a parameter or a body. From 3.1, a reference's replaces its target's.
// The references must have been followed without an error.
func (d *description) descriptionAlong(node *document.Node) *document.Node {
	for ref := node.Get("$ref"); ref.Is(document.String); ref = node.Get("$ref") {
		own := node.Get("description")
		if own != nil && !d.older {
			return own
		}
		node, _ = d.target(ref)
	}
	return node.Get("description")
}

// ownHeaders are set by the client, whatever a description says. OpenAPI names the first three.
var ownHeaders = []string{"accept", "content-type", "authorization", "content-length", "transfer-encoding", "host"}

func (in *input) addParameter(p parameter) error {
	name, place := p.Get("name"), p.Get("in").Text
	a := argument{
		name: name.Text, in: place, required: p.Get("required").IsTrue() || place == rest.InPath, parameter: p.Node,
	}
	switch place {
	case "formData":
		a.in = rest.InBody
		if p.Get("type").Str() == "file" {
			in.body.contentType = rest.MultipartForm
		}
		in.body.contentType = cmp.Or(in.body.contentType, rest.PlainForm)
	case rest.InHeader:
		if slices.Contains(ownHeaders, strings.ToLower(a.name)) {
			return nil
		}
	case "cookie":
		return nil
	case rest.InPath, rest.InQuery, rest.AsQuery:
	default:
		return in.file.Errorf(p.Get("in"), "a parameter is in path, query, querystring, header or cookie, not in %q",
			place)
	}
	var err error
	a.schema, a.contentType, err = in.schemaOf(p)
	if err != nil {
		return err
	}
	a.schema.At(name)
	setAnnotation(a.schema, p.description)
	setAnnotation(a.schema, p.Get("deprecated"))
	in.arguments = append(in.arguments, a)
	return nil
}

// schemaOf also returns the media type of a parameter that has one.
func (in *input) schemaOf(p parameter) (schema *document.Node, contentType string, err error) {
	written := p.Get("schema")
	if written == nil {
		var content *document.Node
		contentType, content, err = in.preferredContent(p.Node)
		if err != nil {
			return nil, "", err
		}
		written = content.Get("schema")
		if p.Get("in").Text == rest.AsQuery {
			in.body.encoding = content.Get("encoding")
		}
	}
	if written == nil {
		schema, err = in.ofSwaggerParameter(p.Node)
	} else {
		schema, err = in.inline(written)
	}
	return schema, contentType, err
}

// setAnnotation copies a member such as a description into a schema, unless it says nothing.
func setAnnotation(schema, member *document.Node) {
	saysSomething := member != nil && member.Text != "" && !member.IsFalse() && !member.Is(document.Null)
	if saysSomething && schema.Is(document.Object) {
		schema.Set(member.Key, member.Clone())
	}
}

// addUndeclared adds the variables of the path that no parameter describes, since the request cannot be made without
// them.
func (in *input) addUndeclared(o operation) {
	for _, name := range rest.Variables(o.path) {
		if !slices.ContainsFunc(in.arguments, func(a argument) bool { return a.in == rest.InPath && a.name == name }) {
			schema := document.NewObject(document.NewString("string").Named("type")).At(o.node)
			in.arguments = append(in.arguments, argument{name: name, in: rest.InPath, required: true, schema: schema})
		}
	}
}

// assemble makes the schema that arguments fit exactly when the request that they make fits the operation.
func (in *input) assemble() {
	properties := document.NewObject()
	required := document.NewArray()
	for i, key := range keysOf(in.arguments) {
		a := in.arguments[i]
		losesLetters := strings.ContainsFunc(a.name, func(r rune) bool {
			return isUnportable(r) && unicode.IsLetter(r)
		})
		if losesLetters && a.schema.Is(document.Object) && a.schema.Get("title") == nil {
			a.schema.Append(document.NewString(a.name).At(a.schema).Named("title"))
		}
		properties.Append(a.schema.Named(key))
		if a.required && !in.body.mayBeLeftOut(a) {
			required.Append(document.NewString(key).At(a.schema))
		}
	}
	in.schema = document.NewObject(document.NewString("object").Named("type"), properties.Named("properties"))
	if len(required.Elements()) > 0 {
		in.schema.Append(required.Named("required"))
	}
	in.addBodyConditions()
}
