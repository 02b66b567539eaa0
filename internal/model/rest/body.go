package rest

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"mime"
	"mime/multipart"
	"net/textproto"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

const anyBytes = "application/octet-stream"

// mediaTypeOf returns a content type without its parameters, in lower case.
func mediaTypeOf(contentType string) string {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

func isJSON(contentType string) bool {
	mediaType := mediaTypeOf(contentType)
	return strings.HasSuffix(mediaType, "/json") || strings.HasSuffix(mediaType, "+json")
}

// IsForm reports whether a content type is made of named fields.
func IsForm(contentType string) bool {
	mediaType := mediaTypeOf(contentType)
	return mediaType == PlainForm || strings.HasPrefix(mediaType, "multipart/")
}

// concrete returns the first of the types that a description lists, or otherwise if that is a range such as image/*.
func concrete(listed, otherwise string) string {
	first, _, _ := strings.Cut(listed, ",")
	if _, _, err := mime.ParseMediaType(first); err != nil || strings.Contains(first, "*") {
		return otherwise
	}
	return strings.TrimSpace(first)
}

// fileContent returns the bytes of a file that a call gives as text, or as a data URL in base64. It never opens one.
func fileContent(text string) (content []byte, contentType string, err error) {
	header, encoded, isBase64 := strings.Cut(text, ";base64,")
	contentType, isDataURL := strings.CutPrefix(header, "data:")
	if !isDataURL || !isBase64 {
		return []byte(text), anyBytes, nil
	}
	content, err = base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, "", fmt.Errorf("its data URL is not in base64: %w", err)
	}
	return content, concrete(contentType, anyBytes), nil
}

// encodeBody returns a body and its content type.
func (o *Operation) encodeBody(value *document.Node, isFile bool) ([]byte, string, error) {
	mediaType := mediaTypeOf(o.ContentType)
	isRange := strings.Contains(mediaType, "*")
	switch {
	case isFile && value.Is(document.String):
		content, stated, err := fileContent(value.Text)
		return content, concrete(o.ContentType, stated), err
	case isJSON(mediaType), isRange && isComposite(value):
		return value.AppendJSON(nil), concrete(o.ContentType, "application/json"), nil
	case mediaType == PlainForm && value.Is(document.Object):
		pairs, err := o.formPairs(value)
		return []byte(encodePairs(pairs)), o.ContentType, err
	case IsForm(mediaType) && value.Is(document.Object):
		return o.encodeMultipart(value)
	case isComposite(value):
		return nil, "", fmt.Errorf("toolcrib cannot write %s as %s", value.Kind(), mediaType)
	}
	return []byte(textOf(value)), concrete(o.ContentType, "text/plain"), nil
}

// hasStyle reports whether a field of a form is written as a query's parameter would be, and not by its media type.
func (e Encoding) hasStyle() bool {
	return e.Style != "" || e.Explode != nil || e.AllowReserved || e.CollectionFormat != ""
}

// styledPairs writes a field that has a style.
func (o *Operation) styledPairs(form, field *document.Node) ([]pair, error) {
	encoding := o.Fields[field.Key]
	encoding.ContentType = ""
	pairs, err := encoding.pairs(field.Key, field)
	if err == nil {
		err = checkOwnNames(pairs, field.Key, func(name string) bool {
			return form.Get(name) != nil || o.isNamed(InBody, name)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", field.Key, err)
	}
	return pairs, nil
}

// valuesOf returns the values of a field that has no style. A list gives one for each item, unless it is sent as JSON.
func valuesOf(field *document.Node, encoding Encoding) []*document.Node {
	switch {
	case isJSON(encoding.ContentType):
	case field.Is(document.Null):
		return nil
	case field.Is(document.Array):
		return field.Elements()
	}
	return []*document.Node{field}
}

func (o *Operation) formPairs(form *document.Node) ([]pair, error) {
	var pairs []pair
	for _, field := range form.Members() {
		encoding := o.Fields[field.Key]
		if encoding.hasStyle() {
			styled, err := o.styledPairs(form, field)
			if err != nil {
				return nil, err
			}
			pairs = append(pairs, styled...)
			continue
		}
		for _, value := range valuesOf(field, encoding) {
			text := contentOf(value, encoding.ContentType)
			pairs = append(pairs, pair{field.Key, text, escape(text)})
		}
	}
	return pairs, nil
}

// A part is one part of a multipart body.
type part struct {
	name, contentType string
	isFile            bool
	content           []byte
}

func (o *Operation) partsOf(form, field *document.Node) ([]part, error) {
	var parts []part
	encoding := o.Fields[field.Key]
	if encoding.hasStyle() && !encoding.File {
		pairs, err := o.styledPairs(form, field)
		for _, p := range pairs {
			parts = append(parts, part{name: p.name, content: []byte(p.value)})
		}
		return parts, err
	}
	for _, value := range valuesOf(field, encoding) {
		p := part{name: field.Key, isFile: encoding.File, content: []byte(contentOf(value, encoding.ContentType))}
		usualType := ""
		if isComposite(value) {
			usualType = "application/json"
		} else if encoding.File {
			var err error
			p.content, usualType, err = fileContent(value.Text)
			if err != nil {
				return nil, fmt.Errorf("%q: %w", field.Key, err)
			}
		}
		p.contentType = concrete(encoding.ContentType, usualType)
		parts = append(parts, p)
	}
	return parts, nil
}

// quoteName writes a field's name as browsers do, so that it cannot end its header.
var quoteName = strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, "%5C")

func (o *Operation) encodeMultipart(form *document.Node) ([]byte, string, error) {
	var body bytes.Buffer
	writer := multipart.NewWriter(&body)
	for _, field := range form.Members() {
		parts, err := o.partsOf(form, field)
		if err != nil {
			return nil, "", err
		}
		for _, p := range parts {
			if err := p.writeTo(writer); err != nil {
				return nil, "", err
			}
		}
	}
	if err := writer.Close(); err != nil {
		return nil, "", err
	}
	mediaType := cmp.Or(concrete(mediaTypeOf(o.ContentType), ""), MultipartForm)
	return body.Bytes(), mime.FormatMediaType(mediaType, map[string]string{"boundary": writer.Boundary()}), nil
}

func (p part) writeTo(writer *multipart.Writer) error {
	name := quoteName.Replace(p.name)
	disposition := `form-data; name="` + name + `"`
	if p.isFile {
		// Servers tell a file from a plain field by its having a name.
		disposition += `; filename="` + strings.ReplaceAll(name, "/", "_") + `"`
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if p.contentType != "" {
		header.Set("Content-Type", p.contentType)
	}
	content, err := writer.CreatePart(header)
	if err == nil {
		_, err = content.Write(p.content)
	}
	return err
}
