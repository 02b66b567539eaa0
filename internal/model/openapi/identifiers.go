package openapi

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// From 3.1 a schema can have a URI of its own, $id, and a name within that, $anchor. From 3.2 a file can too, $self.
// A reference is resolved against the nearest of these above it. No URI is ever fetched.

// baseOf returns the URI against which the references under a node are resolved, and the node that has that URI.
func (r *resolver) baseOf(node *document.Node) (base *url.URL, resource *document.Node) {
	var owners []*document.Node
	for ; node.Parent() != nil; node = node.Parent() {
		if node.Get("$id").Is(document.String) {
			owners = append(owners, node)
		}
	}
	base = &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(r.file.Holder(node).Name, "/")}
	for _, owner := range slices.Backward(append(owners, node)) {
		resource = owner
		if own, err := base.Parse(cmp.Or(owner.Get("$id"), owner.Get("$self")).Str()); err == nil {
			base = own
		}
	}
	base.Fragment = ""
	return base, resource
}

// identified returns the schema or file that has the URI which a reference names, or nil.
func (r *resolver) identified(ref *document.Node, address string) *document.Node {
	base, resource := r.baseOf(ref.Parent())
	if address == "" {
		return resource
	}
	wanted, err := base.Parse(address)
	if err != nil {
		return nil
	}
	for _, root := range r.roots {
		if !r.indexed[root] {
			r.indexed[root] = true
			r.index(root)
		}
	}
	return r.resources[wanted.String()]
}

func (r *resolver) index(root *document.Node) {
	walkSchemas(root, func(node *document.Node) bool {
		if node.Get("$id").Is(document.String) || node == root && root.Get("$self") != nil {
			uri, _ := r.baseOf(node)
			r.resources[uri.String()] = node
		}
		return true
	})
}

// anchored returns the schema within a resource that has an anchor of that name, or nil.
func (r *resolver) anchored(resource *document.Node, name string) *document.Node {
	if r.anchors[resource] == nil {
		anchors := map[string]*document.Node{}
		walkSchemas(resource, func(node *document.Node) bool {
			if node != resource && node.Get("$id").Is(document.String) {
				return false
			}
			if anchor := cmp.Or(node.Get("$anchor"), node.Get("$dynamicAnchor")); anchor.Is(document.String) {
				anchors[anchor.Text] = node
			}
			return true
		})
		r.anchors[resource] = anchors
	}
	return r.anchors[resource][name]
}

// walkSchemas visits each node that may be a schema, and goes below those for which visit reports true.
func walkSchemas(node *document.Node, visit func(*document.Node) bool) {
	if len(node.Children()) == 0 || !visit(node) {
		return
	}
	for _, child := range node.Children() {
		holdsData := slices.Contains([]string{"example", "examples", "default", "const", "enum"}, child.Key)
		namesSchemas := slices.Contains([]string{"properties", "schemas", "$defs", "responses"}, node.Key)
		if !holdsData || namesSchemas {
			walkSchemas(child, visit)
		}
	}
}
