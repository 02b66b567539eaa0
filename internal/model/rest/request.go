package rest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Request is an operation's request, apart from where it is sent.
type Request struct {
	Method string
	// Path follows the base URL. It and Query are percent-encoded.
	Path, Query string
	Header      http.Header
	// Body is nil if there is none.
	Body []byte
}

// A builder gathers a request from a call's arguments.
type builder struct {
	*Operation
	request    *Request
	pathValues map[string]string
	query      []string
	// fixed holds the names in the query that the description or the base URL sets.
	fixed url.Values
	// body is nil until an argument belongs in it.
	body       *document.Node
	bodyIsFile bool
}

// Build returns the request for a call. The error says which argument cannot be sent, in words for the model.
// fixedQuery holds the parameters that the base URL has, which no argument may set.
func (o *Operation) Build(arguments *document.Node, fixedQuery url.Values) (*Request, error) {
	// Descriptions tell apart operations on one path by a fragment or a fixed query.
	template, _, _ := strings.Cut(o.Path, "#")
	template, ownQuery, _ := strings.Cut(template, "?")
	b := &builder{
		Operation:  o,
		request:    &Request{Method: o.Method, Header: http.Header{}},
		pathValues: map[string]string{},
	}
	b.fixed, _ = url.ParseQuery(ownQuery)
	for name := range fixedQuery {
		b.fixed.Set(name, "")
	}
	if ownQuery != "" {
		b.query = []string{strings.ReplaceAll(ownQuery, " ", "%20")}
	}
	for _, value := range arguments.Members() {
		if err := b.add(value); err != nil {
			return nil, fmt.Errorf("the argument %q: %w", value.Key, err)
		}
	}
	var err error
	b.request.Path, err = fillPath(template, b.pathValues)
	if err != nil {
		return nil, err
	}
	b.request.Query = strings.Join(slices.DeleteFunc(b.query, func(field string) bool { return field == "" }), "&")
	if err := b.finishBody(); err != nil {
		return nil, fmt.Errorf("the body: %w", err)
	}
	return b.request, nil
}

// isNamed reports whether the request has a parameter or a property of that name in a place.
func (o *Operation) isNamed(place, name string) bool {
	if argument, listed := o.Arguments[name]; listed && argument.In == place && argument.Name == "" {
		return true
	}
	for _, argument := range o.Arguments {
		if argument.In == place && argument.Name == name {
			return true
		}
	}
	return false
}

func (b *builder) add(value *document.Node) error {
	argument, listed := b.Arguments[value.Key]
	if !listed {
		if !b.OpenBody || b.isNamed(InBody, value.Key) {
			return errors.New("the operation has no such parameter")
		}
		argument.In = InBody
	}
	name := cmp.Or(argument.Name, value.Key)
	var err error
	switch argument.In {
	case InPath:
		b.pathValues[name], err = pathValue(argument, name, value)
	case InQuery:
		err = b.addToQuery(argument, name, value)
	case AsQuery:
		err = b.addWholeQuery(argument, value)
	case InHeader:
		err = b.addHeader(argument, name, value)
	case InBody:
		b.body = cmp.Or(b.body, document.NewObject())
		b.body.Append(value.Clone().Named(name))
	case AsBody:
		b.body, b.bodyIsFile = value, argument.File
	default:
		err = fmt.Errorf("toolcrib cannot put it in %q", argument.In)
	}
	return err
}

func (b *builder) addToQuery(argument Argument, name string, value *document.Node) error {
	if b.fixed.Has(name) {
		// What the owner has fixed stands, as a header in the config does.
		return nil
	}
	pairs, err := argument.pairs(name, value)
	if err != nil {
		return err
	}
	b.query = append(b.query, encodePairs(pairs))
	return checkOwnNames(pairs, name, func(other string) bool {
		return b.fixed.Has(other) || b.isNamed(InQuery, other)
	})
}

func (b *builder) addWholeQuery(argument Argument, value *document.Node) error {
	if mediaTypeOf(argument.ContentType) != PlainForm || !value.Is(document.Object) {
		b.query = append(b.query, escape(contentOf(value, argument.ContentType)))
		return nil
	}
	pairs, err := b.formPairs(value)
	if err != nil {
		return err
	}
	b.query = append(b.query, encodePairs(pairs))
	return checkOwnNames(pairs, "", b.fixed.Has)
}

func (b *builder) addHeader(argument Argument, name string, value *document.Node) error {
	if value.Is(document.Null) && argument.ContentType == "" {
		return nil
	}
	text, err := argument.expand(name, value, asItIs)
	if err != nil {
		return err
	}
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
		return errors.New("it cannot hold a line break or a control character, since it is a header")
	}
	b.request.Header.Set(name, text)
	return nil
}

func (b *builder) finishBody() error {
	if b.body == nil && b.BodyRequired {
		b.body = document.NewObject()
	}
	if b.body == nil {
		// An empty form and no body are the same bytes, and some servers refuse a POST that does not say it is a form.
		if mediaTypeOf(b.ContentType) == PlainForm && b.Method != http.MethodGet {
			b.request.Header.Set("Content-Type", b.ContentType)
		}
		return nil
	}
	content, contentType, err := b.encodeBody(b.body, b.bodyIsFile)
	if err != nil {
		return err
	}
	b.request.Body = append([]byte{}, content...)
	b.request.Header.Set("Content-Type", contentType)
	return nil
}
