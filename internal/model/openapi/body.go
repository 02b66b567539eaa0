package openapi

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// body is what is known of an operation's body, beside the arguments that go in it.
type body struct {
	contentType string
	required    bool
	// encoding says how the fields of a form are written. It may be nil.
	encoding *document.Node
	// written is the body's schema in the description. It may be nil.
	written *document.Node
	// flat is nil unless the body's properties are arguments of their own.
	flat *flatBody
}

// chooseAmong takes the body's type from those that a Swagger operation consumes. A form stays one, and a file needs
// multipart.
func (in *input) chooseAmong(consumes []string) {
	chosen := in.body.contentType
	if chosen == rest.PlainForm {
		consumes = slices.DeleteFunc(consumes, func(offered string) bool { return !rest.IsForm(offered) })
	}
	if chosen != "" && chosen != rest.MultipartForm && len(consumes) > 0 {
		in.body.contentType = slices.MinFunc(consumes, compareContentTypes)
	}
}

// compareContentTypes puts JSON first, and then forms.
func compareContentTypes(a, b string) int {
	rank := func(contentType string) int {
		kinds := []string{"application/json", "json", rest.PlainForm, rest.MultipartForm, ""}
		return slices.IndexFunc(kinds, func(kind string) bool {
			return strings.Contains(strings.ToLower(contentType), kind)
		})
	}
	return rank(a) - rank(b)
}

// preferredContent returns the best of the media types that a body, a parameter or a response has, or nil.
func (r *resolver) preferredContent(holder *document.Node) (contentType string, content *document.Node, err error) {
	offered := holder.Get("content").Members()
	if len(offered) == 0 {
		return "", nil, nil
	}
	chosen := slices.MinFunc(offered, func(a, b *document.Node) int { return compareContentTypes(a.Key, b.Key) })
	content, err = r.follow(chosen)
	return chosen.Key, content, err
}

func (in *input) addRequestBody(written *document.Node) error {
	holder, err := in.object(written, "requestBody")
	if holder == nil || err != nil {
		return err
	}
	if !holder.Get("content").Is(document.Object) {
		return in.file.KeyErrorf(holder, `a request body needs "content", with a schema under its media type`)
	}
	contentType, content, err := in.preferredContent(holder)
	if content == nil || err != nil {
		return err
	}
	in.body.contentType = contentType
	in.body.encoding = content.Get("encoding")
	return in.addBody(content.Get("schema"), holder, in.descriptionAlong(written))
}

// addBody makes an argument of each property of a plain object, and otherwise one of the whole body.
func (in *input) addBody(written, holder, description *document.Node) error {
	in.body.written = written
	in.body.required = holder.Get("required").IsTrue()
	flat, err := in.flatten(written)
	if err != nil {
		return err
	}
	if flat != nil {
		in.body.flat = flat
		return in.addProperties(flat)
	}
	schema := document.NewObject().At(holder)
	if written != nil {
		schema, err = in.inline(written)
		if err != nil {
			return err
		}
	} else if !strings.Contains(in.body.contentType, "json") {
		schema.Append(document.NewString("string").Named("type"))
	}
	if schema.Get("description") == nil {
		setAnnotation(schema, description)
	}
	in.arguments = append(in.arguments, argument{
		name: "body", in: rest.AsBody, required: in.body.required, schema: schema,
	})
	return nil
}
