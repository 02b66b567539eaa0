package schema

import (
	"net/url"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Resolver follows references inside one schema. It is not safe for concurrent use.
type Resolver struct {
	root    *document.Node
	members map[*document.Node]map[string]*document.Node
	anchors map[string]*document.Node
	// The schemas that have an $id, by node and by absolute address.
	resources map[*document.Node]*resource
	byAddress map[string]*resource
}

// A resource is a schema with an $id, from which the references inside it start.
type resource struct {
	address *url.URL
	*Resolver
}

// NewResolver returns a resolver for the references written in root.
func NewResolver(root *document.Node) *Resolver { return &Resolver{root: root} }

// Resolve returns what a $ref names, or nil if it dangles or leaves the schema. It understands JSON Pointers,
// $anchor and $id, and takes a bare fragment to start at the root.
func (r *Resolver) Resolve(ref string) *document.Node {
	id, fragment, _ := strings.Cut(ref, "#")
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	node := r.root
	if id != "" {
		node = r.anchor(id)
	}
	if node == nil || fragment == "" {
		return node
	}
	if fragment[0] != '/' {
		return r.anchor("#" + fragment)
	}
	for step := range strings.SplitSeq(fragment[1:], "/") {
		node = r.Child(node, document.UnescapePointer(step))
	}
	return node
}

// Target is Resolve for a $ref that stands in the schema, which it first tries against the nearest $id around it.
func (r *Resolver) Target(ref *document.Node) *document.Node {
	if r.resources == nil {
		r.findResources()
	}
	if len(r.resources) > 0 {
		address, fragment, _ := strings.Cut(ref.Text, "#")
		if absolute, err := r.base(ref).Parse(address); err == nil && r.byAddress[absolute.String()] != nil {
			if target := r.byAddress[absolute.String()].Resolve("#" + fragment); target != nil {
				return target
			}
		}
	}
	return r.Resolve(ref.Text)
}

func (r *Resolver) findResources() {
	r.resources, r.byAddress = map[*document.Node]*resource{}, map[string]*resource{}
	dialect, keyword := DialectOf(r.root), "$id"
	if dialect == Draft04 {
		keyword = "id"
	}
	Walk(r.root, func(site *Site) bool {
		silenced := dialect&since2019 == 0 && site.Parent != nil && site.Node.Get("$ref") != nil
		if id, _, _ := strings.Cut(site.Node.Get(keyword).Str(), "#"); id != "" && !silenced {
			if address, err := r.base(site.Node).Parse(id); err == nil {
				r.resources[site.Node] = &resource{address, NewResolver(site.Node)}
				r.byAddress[address.String()] = r.resources[site.Node]
			}
		}
		return true
	})
}

func (r *Resolver) base(node *document.Node) *url.URL {
	for ; node != nil; node = node.Parent() {
		if found := r.resources[node]; found != nil {
			return found.address
		}
	}
	return &url.URL{Scheme: "mem", Host: "tool", Path: "/schema.json"}
}

// Follow returns the schema at the end of node's chain of $ref, or the last link if the chain dangles or loops.
func (r *Resolver) Follow(node *document.Node) *document.Node {
	for range document.MaxDepth {
		ref := r.Child(node, "$ref")
		if !ref.Is(document.String) {
			break
		}
		target := r.Target(ref)
		if target == nil {
			break
		}
		node = target
	}
	return node
}

// WalkReachable is Walk for the schemas that can affect validation: it enters a definition only when a reference
// leads there, and visits each schema once. The target of a reference has the Keyword "$ref" and no Parent.
func (r *Resolver) WalkReachable(visit func(*Site) bool) {
	seen := map[*document.Node]bool{}
	queue := []*document.Node{r.root}
	var w walker
	enter := func(site *Site) bool {
		if site.IsDefinition() || seen[site.Node] {
			return false
		}
		seen[site.Node] = true
		if !visit(site) {
			return false
		}
		for _, member := range site.Node.Members() {
			if IsReference(member) {
				queue = append(queue, r.Target(member))
			}
		}
		return true
	}
	for i, keyword := 0, ""; i < len(queue); i, keyword = i+1, "$ref" {
		w.walk(queue[i], keyword, nil, enter)
	}
}

// Branches returns node and the schemas that apply to the same value through branches and references.
// It returns nil if they are too many to list for every schema in turn.
func (r *Resolver) Branches(node *document.Node) []*document.Node {
	const mostBranches = 256
	branches, seen := []*document.Node{node}, map[*document.Node]bool{node: true}
	for i := 0; i < len(branches); i++ {
		if len(branches[i].Members()) > mostBranches {
			return nil
		}
		for _, member := range branches[i].Members() {
			next := []*document.Node{member}
			switch {
			case IsReference(member):
				next[0] = r.Target(member)
			case !isBranchKeyword(member.Key):
				continue
			case member.Is(document.Array) || Subschemas(member.Key) == ByName:
				next = member.Children()
			}
			if len(branches)+len(next) > mostBranches {
				return nil
			}
			for _, branch := range next {
				if branch.Is(document.Object) && !seen[branch] {
					seen[branch] = true
					branches = append(branches, branch)
				}
			}
		}
	}
	return branches
}

// PropertyNames returns the properties that any of a schema's [Resolver.Branches] declares, sorted.
func (r *Resolver) PropertyNames(node *document.Node) (names []string) {
	for _, branch := range r.Branches(node) {
		for _, property := range branch.Get("properties").Members() {
			names = append(names, property.Key)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Recursions returns each $ref that closes a cycle among the schemas that can affect validation.
func (r *Resolver) Recursions() []*document.Node {
	return r.cycles([]*document.Node{r.root}, func(site *Site) bool { return !site.IsDefinition() })
}

// cycles searches from each start, along references and into the subschemas for which enters is true.
func (r *Resolver) cycles(starts []*document.Node, enters func(*Site) bool) (closers []*document.Node) {
	const open, done = 1, 2
	state := map[*document.Node]int{}
	var search func(node, via *document.Node)
	search = func(node, via *document.Node) {
		if state[node] == open && state[via] == 0 {
			state[via] = done
			closers = append(closers, via)
		}
		if state[node] != 0 {
			return
		}
		state[node] = open
		for _, member := range node.Members() {
			if IsReference(member) {
				search(r.Target(member), member)
			}
		}
		Walk(node, func(site *Site) bool {
			if site.Parent != nil && enters(site) {
				search(site.Node, via)
			}
			return site.Parent == nil
		})
		state[node] = done
	}
	for _, start := range starts {
		search(start, nil)
	}
	return closers
}

// IsReference reports whether a member of a schema refers to another schema.
func IsReference(member *document.Node) bool {
	return member.Is(document.String) &&
		(member.Key == "$ref" || member.Key == "$dynamicRef" || member.Key == "$recursiveRef")
}

// Child is node.Child in constant time, however many members the node has.
func (r *Resolver) Child(node *document.Node, step string) *document.Node {
	const fewMembers = 32
	if len(node.Members()) <= fewMembers {
		return node.Child(step)
	}
	if r.members == nil {
		r.members = map[*document.Node]map[string]*document.Node{}
	}
	if r.members[node] == nil {
		r.members[node] = node.ByKey()
	}
	return r.members[node][step]
}

func (r *Resolver) anchor(name string) *document.Node {
	if r.anchors == nil {
		r.anchors = map[string]*document.Node{}
		Walk(r.root, func(site *Site) bool {
			for _, member := range site.Node.Members() {
				switch member.Key {
				case "$anchor", "$dynamicAnchor":
					// One of an inner resource never hides the root's own.
					if name := "#" + member.Str(); r.anchors[name] == nil || !site.inInnerResource() {
						r.anchors[name] = site.Node
					}
				case "$id", "id":
					r.anchors[strings.TrimSuffix(member.Str(), "#")] = site.Node
				}
			}
			return true
		})
	}
	return r.anchors[name]
}

func (s *Site) inInnerResource() bool {
	return s.Parent != nil && (s.Node.Get("$id") != nil || s.Parent.inInnerResource())
}
