package schema

import (
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// HeaderKeyword copies an argument into an HTTP header.
const HeaderKeyword = "x-mcp-header"

// Header is one use of HeaderKeyword.
type Header struct {
	Site *Site
	Name *document.Node
	// Fault says how it breaks MCP's rules, if it does, and Help what to do.
	Fault, Help string
}

// Headers returns the uses of HeaderKeyword among an input schema's Sites.
func Headers(sites []*Site) (headers []Header) {
	owners := map[string]string{}
	for _, site := range sites {
		header := Header{Site: site, Name: site.Node.Get(HeaderKeyword)}
		if header.Name == nil {
			continue
		}
		header.Fault, header.Help = headerFault(site, header.Name)
		name := strings.ToLower(header.Name.Text)
		if owner, taken := owners[name]; header.Fault == "" && taken {
			header.Fault = "is also that of " + Quote(owner)
			header.Help = "give each property its own header; letter case does not count"
		} else if header.Fault == "" {
			owners[name] = site.Node.Key
		}
		headers = append(headers, header)
	}
	return headers
}

// BrokenHeader returns the first reason why an HTTP client must not call a tool with this input schema, or nil.
func BrokenHeader(root *document.Node) error {
	for _, header := range Headers(Sites(root)) {
		if header.Fault != "" {
			return fmt.Errorf("%s %s", header.Name.PointerFrom(root), header.Fault)
		}
	}
	return nil
}

func headerFault(site *Site, name *document.Node) (fault, help string) {
	if site.Parent == nil {
		return "is on no property", "move it to the property whose value it carries"
	}
	for step := site; step.Parent != nil; step = step.Parent {
		if !step.IsProperty() {
			const remedy = `put it on a property that is reached from the root through "properties" alone`
			return fmt.Sprintf("is under %q", step.Keyword), remedy
		}
	}
	isNoTokenCharacter := func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
	}
	if name.Str() == "" || strings.ContainsFunc(name.Text, isNoTokenCharacter) {
		return "is " + Describe(name) + ", not an HTTP token", "name the header with letters, digits and hyphens"
	}
	if kind := site.Node.Get("type").Str(); kind != "string" && kind != "integer" && kind != "boolean" {
		return "is not on a string, integer or boolean", fmt.Sprintf(
			"give the property exactly one of those types, or delete %q",
			HeaderKeyword,
		)
	}
	return "", ""
}
