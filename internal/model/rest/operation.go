// Package rest turns a call of a tool that was made from an OpenAPI operation into that operation's HTTP request.
// It sends nothing.
package rest

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// MetaKey is the key, under a tool's _meta, of its Operation.
const MetaKey = "toolcrib/http"

// The places that an argument can go to.
const (
	InPath   = "path"
	InQuery  = "query"
	InHeader = "header"
	// AsQuery is the whole query string.
	AsQuery = "querystring"
	// InBody is one property of the body, and AsBody the whole of it.
	InBody = "body"
	AsBody = "whole-body"
)

// The media types of forms.
const (
	PlainForm     = "application/x-www-form-urlencoded"
	MultipartForm = "multipart/form-data"
)

// Operation says how a call becomes a request. docs/reference/openapi.md specifies it.
type Operation struct {
	Method string `json:"method"`
	Path   string `json:"path"`
	// Server replaces the API's base URL for this operation. It may be relative to that.
	Server string `json:"server"`
	// ContentType is that of the body, if there can be one.
	ContentType string `json:"contentType"`
	// BodyRequired says that a body is sent even if no argument belongs in it.
	BodyRequired bool `json:"bodyRequired"`
	// OpenBody says that an argument which Arguments lacks is a further property of the body.
	OpenBody bool `json:"openBody"`
	// Arguments holds each argument under its name in the tool.
	Arguments map[string]Argument `json:"arguments"`
	// Fields says how the properties of a form are written, by their names in the request.
	Fields map[string]Encoding `json:"fields"`
	// WrapsResult says that the tool's output schema has the response under the key "result".
	WrapsResult bool `json:"wrapsResult"`
}

// Argument is where one argument goes.
type Argument struct {
	In string `json:"in"`
	// Name is what the request calls it, if that is not what the tool does.
	Name string `json:"name"`
	// OneSegment says that a value with a slash could reach another operation. Many servers decode %2F before they
	// route.
	OneSegment bool `json:"oneSegment"`
	Encoding
}

// Encoding is how a value is written. Its members are OpenAPI's own, apart from File.
type Encoding struct {
	Style            string `json:"style"`
	Explode          *bool  `json:"explode"`
	AllowReserved    bool   `json:"allowReserved"`
	CollectionFormat string `json:"collectionFormat"`
	ContentType      string `json:"contentType"`
	// File says that the value is a file's content.
	File bool `json:"file"`
}

// ErrNoOperation is the error for a tool that was not made from an OpenAPI description.
var ErrNoOperation = errors.New("the tool was not made from an OpenAPI operation")

// OperationOf reads the operation in a tool's definition.
func OperationOf(definition *document.Node) (*Operation, error) {
	described := definition.Get("_meta", MetaKey)
	if described == nil {
		return nil, ErrNoOperation
	}
	operation := &Operation{}
	if err := json.Unmarshal(described.AppendJSON(nil), operation); err != nil {
		return nil, fmt.Errorf("_meta[%q] is malformed: %w", MetaKey, err)
	}
	return operation, nil
}
