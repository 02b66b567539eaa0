package openapi

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A resolver follows references, within a file and to others. Each file that it opens becomes a part of the first.
type resolver struct {
	file  *document.File
	open  func(path string) (*document.File, error)
	roots map[string]*document.Node
	// members spares scanning an object of thousands of schemas for each reference.
	members map[*document.Node]map[string]*document.Node
	targets map[*document.Node]*document.Node
	// older says that the schemas are not yet JSON Schema 2020-12, as they are from OpenAPI 3.1.
	older bool
	// resources holds the schemas of the indexed files by their $id, and anchors the named schemas within each.
	indexed   map[*document.Node]bool
	resources map[string]*document.Node
	anchors   map[*document.Node]map[string]*document.Node
}

func newResolver(file *document.File, open func(string) (*document.File, error), older bool) *resolver {
	return &resolver{
		file:      file,
		open:      open,
		older:     older,
		roots:     map[string]*document.Node{filepath.Clean(file.Name): file.Roots[0]},
		members:   map[*document.Node]map[string]*document.Node{},
		targets:   map[*document.Node]*document.Node{},
		indexed:   map[*document.Node]bool{},
		resources: map[string]*document.Node{},
		anchors:   map[*document.Node]map[string]*document.Node{},
	}
}

// target returns the node that a $ref member names.
func (r *resolver) target(ref *document.Node) (*document.Node, error) {
	known := r.targets[ref]
	if known != nil {
		return known, nil
	}
	address, fragment, _ := strings.Cut(ref.Text, "#")
	if plain, err := url.PathUnescape(fragment); err == nil {
		fragment = plain
	}
	var node *document.Node
	if !r.older {
		node = r.within(r.identified(ref, address), fragment)
	}
	// Many descriptions give a schema an $id, and still refer from it to their own components and files.
	if node == nil {
		root, err := r.rootOf(ref, address)
		if err != nil {
			return nil, err
		}
		node = r.within(root, fragment)
	}
	if node == nil {
		return nil, r.file.Errorf(ref, "%q refers to nothing", ref.Text)
	}
	r.targets[ref] = node
	return node, nil
}

// within returns the node that a fragment names under another, by a JSON Pointer or an anchor, or nil.
func (r *resolver) within(node *document.Node, fragment string) *document.Node {
	steps := strings.Split(fragment, "/")
	if node != nil && steps[0] != "" {
		return r.anchored(node, fragment)
	}
	for _, step := range steps[1:] {
		node = r.child(node, document.UnescapePointer(step))
	}
	return node
}

func (r *resolver) child(node *document.Node, step string) *document.Node {
	if len(node.Members()) < 16 {
		return node.Child(step)
	}
	if r.members[node] == nil {
		r.members[node] = node.ByKey()
	}
	return r.members[node][step]
}

func (r *resolver) rootOf(ref *document.Node, address string) (*document.Node, error) {
	path := filepath.Clean(r.file.Holder(ref).Name)
	if address == "" {
		return r.roots[path], nil
	}
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Scheme != "" || parsed.Host != "" || strings.HasPrefix(parsed.Path, "/") ||
		strings.HasPrefix(parsed.Path, `\`):
		return nil, r.file.Errorf(ref,
			"%q is not a relative path, and toolcrib fetches nothing; save that file in the repository, and refer "+
				"to it there", ref.Text)
	case r.open == nil:
		return nil, r.file.Errorf(ref, "%q is in another file, which only a description on disk can refer to", ref.Text)
	}
	path = filepath.Join(filepath.Dir(path), filepath.FromSlash(parsed.Path))
	if r.roots[path] != nil {
		return r.roots[path], nil
	}
	other, err := r.open(path)
	if err == nil {
		r.roots[path], err = other.Root()
	}
	if err == nil {
		err = r.file.Include(other)
	}
	if err != nil {
		delete(r.roots, path)
		return nil, r.file.Errorf(ref, "%v", err)
	}
	if r.roots[path] == nil {
		return nil, r.file.Errorf(ref, "%s is empty", path)
	}
	return r.roots[path], nil
}

// follow returns what a node stands for: the end of its chain of references, or itself.
func (r *resolver) follow(node *document.Node) (*document.Node, error) {
	for hops := 0; node.Get("$ref").Is(document.String); hops++ {
		ref := node.Get("$ref")
		if hops == document.MaxDepth {
			return nil, r.file.Errorf(ref, "%q leads only to references, in a circle or past the limit of %d",
				ref.Text, document.MaxDepth)
		}
		var err error
		node, err = r.target(ref)
		if err != nil {
			return nil, err
		}
	}
	return node, nil
}

// object is follow for a node that must be an object, unless it is absent.
func (r *resolver) object(node *document.Node, what string) (*document.Node, error) {
	found, err := r.follow(node)
	if err == nil && found != nil && !found.Is(document.Object) {
		return nil, r.file.Errorf(found, "%s must be an object, not %s", what, found.Kind())
	}
	return found, err
}
