package openapi

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// request returns the rest.Operation that turns a call into an HTTP request.
func (in *input) request(o operation) *document.Node {
	request := document.NewObject(textMember("method", o.verb), textMember("path", o.path))
	server := in.ownServer(o)
	if server != "" {
		request.Append(textMember("server", server))
	}
	if in.body.contentType != "" {
		request.Append(textMember("contentType", in.body.contentType))
	}
	if in.body.flat != nil && in.body.required {
		request.Append(flag("bodyRequired"))
	}
	if in.body.isOpen() {
		request.Append(flag("openBody"))
	}
	places := document.NewObject()
	for _, a := range in.arguments {
		places.Append(in.place(o, a).Named(a.schema.Key))
	}
	request.Append(places.Named("arguments"))
	fields := in.fields()
	if len(fields.Members()) > 0 {
		request.Append(fields.Named("fields"))
	}
	return request
}

func textMember(key, text string) *document.Node { return document.NewString(text).Named(key) }

func flag(key string) *document.Node { return document.NewBool(true).Named(key) }

func (in *input) place(o operation, a argument) *document.Node {
	place := document.NewObject(textMember("in", a.in))
	if a.schema.Key != a.name {
		place.Append(textMember("name", a.name))
	}
	switch {
	case a.in == rest.InBody:
	case a.in == rest.AsBody:
		if in.isFileBody() {
			place.Append(flag("file"))
		}
	case a.contentType != "":
		place.Append(textMember("contentType", a.contentType))
	default:
		copyStyle(place, a.parameter)
	}
	if a.in == rest.InPath && in.hasLongerPath(o, a.name) && !takesSlashes(o, a) {
		place.Append(flag("oneSegment"))
	}
	return place
}

// copyStyle copies what a parameter or an encoding says of how its value is written.
func copyStyle(to, from *document.Node) {
	for _, member := range from.Members() {
		isText := member.Is(document.String) && (member.Key == "style" || member.Key == "collectionFormat")
		isFlag := member.Is(document.Bool) && (member.Key == "explode" || member.Key == "allowReserved")
		if isText || isFlag {
			to.Append(member.Clone())
		}
	}
	// Swagger's default for a list is not that of OpenAPI 3.
	if from.Get("type").Str() == "array" && to.Get("collectionFormat") == nil {
		to.Append(textMember("collectionFormat", "csv"))
	}
}

// fields says how those fields of a form are written that are not written in the usual way.
func (in *input) fields() *document.Node {
	fields := document.NewObject()
	byName := map[string]*document.Node{}
	field := func(name string) *document.Node {
		if byName[name] == nil {
			byName[name] = document.NewObject().Named(name)
			fields.Append(byName[name])
		}
		return byName[name]
	}
	isForm := rest.IsForm(in.body.contentType)
	if !isForm && in.body.contentType != "" {
		return fields
	}
	for _, encoding := range in.body.encoding.Members() {
		copyStyle(field(encoding.Key), encoding)
		contentType := encoding.Get("contentType").Str()
		if contentType != "" {
			field(encoding.Key).Append(textMember("contentType", contentType))
		}
	}
	for _, a := range in.arguments {
		if a.in == rest.InBody && a.parameter != nil {
			copyStyle(field(a.name), a.parameter)
		}
		if a.in == rest.InBody && a.parameter.Get("type").Str() == "file" {
			field(a.name).Set("file", flag("file"))
		}
	}
	for _, part := range in.partsOf(in.body.written) {
		properties, _ := in.follow(part.Get("properties"))
		for _, property := range properties.Members() {
			if in.isBinary(property, 0) {
				field(property.Key).Set("file", flag("file"))
			}
		}
	}
	fields.DeleteFunc(func(f *document.Node) bool { return len(f.Members()) == 0 })
	return fields
}

// isBinary reports whether a schema is that of a file's raw content, or of a list of such files, or may be.
func (r *resolver) isBinary(schema *document.Node, depth int) bool {
	const deepest = 2
	for _, part := range r.partsOf(schema) {
		isRaw := part.Get("contentMediaType") != nil && part.Get("contentEncoding") == nil
		if isRaw || part.Get("format").Str() == "binary" || part.Get("type").Str() == "file" {
			return true
		}
		inner := append([]*document.Node{part.Get("items")}, cmp.Or(part.Get("anyOf"), part.Get("oneOf")).Elements()...)
		for _, alternative := range inner {
			if alternative != nil && depth < deepest && r.isBinary(alternative, depth+1) {
				return true
			}
		}
	}
	return false
}

// isFileBody reports whether the whole body is a file. From 3.1, that is said by giving it no schema.
func (in *input) isFileBody() bool {
	contentType := strings.ToLower(in.body.contentType)
	if strings.Contains(contentType, "json") || rest.IsForm(contentType) {
		return false
	}
	isText := strings.HasPrefix(contentType, "text/") || strings.Contains(contentType, "xml")
	return in.isBinary(in.body.written, 0) || len(in.body.written.Members()) == 0 && !isText
}

// ownServer returns the URL that an operation or its path has in place of the API's, or "". One on the API's own
// origin is made relative, so that it follows the base URL in the config.
func (d *description) ownServer(o operation) string {
	own := cmp.Or(firstServer(o.node), firstServer(o.written), firstServer(o.pathItem))
	if own == "" {
		return ""
	}
	address, err := url.Parse(own)
	server := own
	for _, usual := range d.root.Get("servers").Elements() {
		base := serverURL(usual)
		if strings.TrimSuffix(base, "/") == strings.TrimSuffix(own, "/") {
			return ""
		}
		other, otherErr := url.Parse(base)
		if err == nil && otherErr == nil && address.Host != "" && other.Scheme == address.Scheme &&
			other.Host == address.Host {
			server = cmp.Or(address.EscapedPath(), "/")
		}
	}
	return server
}

func firstServer(holder *document.Node) string {
	servers := holder.Get("servers").Elements()
	if len(servers) > 0 {
		return serverURL(servers[0])
	}
	return ""
}

// serverURL gives each variable of a server its default.
func serverURL(server *document.Node) string {
	address := server.Get("url").Str()
	for _, variable := range server.Get("variables").Members() {
		value := variable.Get("default")
		if value != nil {
			address = strings.ReplaceAll(address, "{"+variable.Key+"}", value.Text)
		}
	}
	return address
}
