// Package restrict works out which of a tool's parameters a model may give, from bind, arguments and idempotency_key.
// Building a bundle asks it what to hide, and the guard what to refuse and what to fill in.
package restrict

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// ErrTooManyBranches means that the parameters of a schema cannot be listed.
var ErrTooManyBranches = errors.New("its schema has too many branches to restrict its arguments")

// Rules is one tool's restrictions, with their paths looked up in its schema. It is safe for concurrent use.
type Rules struct {
	top   Place
	twins policy.Twins
	// Filled holds the parameters that the guard fills in: the bound ones in order, and then the idempotency key.
	Filled []*Filled
}

// Filled is a parameter that the guard fills in.
type Filled struct {
	// Path is as the config has it.
	Path string
	// Binding is empty for the idempotency key.
	Binding policy.Binding
	// Types holds, for each place where the schema declares the parameter, the types that it allows there.
	Types [][]string

	steps []*step
}

// A step is a parameter that a restriction names, or one on the way to such a parameter.
type step struct {
	name     string
	children map[string]*step
	// schemas are those that declare it.
	schemas []*document.Node
	// takesList says that it may be an array, whose items then have the children.
	takesList bool
	// takesObject says that it may be an object itself.
	takesObject bool
	// isListed says that "arguments" names it.
	isListed bool
	// isFilled says that the guard fills it in, and holdsFilled that it fills in something inside it.
	isFilled, holdsFilled bool
}

// New looks the paths of a tool's limits up in its input schema. It fails for one that the schema does not declare.
func New(inputSchema *document.Node, limits policy.Limits) (*Rules, error) {
	bound := slices.Sorted(maps.Keys(limits.Bind))
	r := &Rules{twins: policy.TwinsOf(bound)}
	r.top = Place{rules: r, step: &step{schemas: []*document.Node{inputSchema}}, isOpen: limits.Arguments == nil}
	resolver := schema.NewResolver(inputSchema)
	for _, path := range limits.Arguments {
		steps, err := r.top.step.follow(resolver, path)
		if err != nil {
			return nil, err
		}
		steps[len(steps)-1].isListed = true
	}
	for _, path := range bound {
		if err := r.addFilled(resolver, path, limits.Bind[path]); err != nil {
			return nil, err
		}
	}
	if limits.IdempotencyKey != "" {
		return r, r.addFilled(resolver, limits.IdempotencyKey, "")
	}
	return r, nil
}

func (r *Rules) addFilled(resolver *schema.Resolver, path string, binding policy.Binding) error {
	steps, err := r.top.step.follow(resolver, path)
	if err != nil {
		return err
	}
	last := steps[len(steps)-1]
	if last.isFilled {
		return fmt.Errorf("%q is both bound and the idempotency key", path)
	}
	last.isFilled = true
	for _, outer := range steps[:len(steps)-1] {
		outer.holdsFilled = true
	}
	filled := &Filled{Path: path, Binding: binding, steps: steps}
	for _, declared := range last.schemas {
		filled.Types = append(filled.Types, resolver.TypesOf(declared))
	}
	r.Filled = append(r.Filled, filled)
	return nil
}

// follow returns the steps of a path that starts inside s. A name that has dots of its own wins over a nested one.
func (s *step) follow(resolver *schema.Resolver, path string) ([]*step, error) {
	declared, err := Properties(resolver, s.schemas...)
	if err != nil {
		return nil, err
	}
	name := path
	for declared[name] == nil && strings.Contains(name, ".") {
		name = name[:strings.LastIndexByte(name, '.')]
	}
	// An object that declares no properties, as filters often are, can have any.
	isFreeForm := len(declared) == 0 && s.name != "" && name != "" && (s.takesObject || s.takesList)
	if declared[name] == nil && !isFreeForm {
		return nil, suggest.Unknown("parameter", name, slices.Sorted(maps.Keys(declared)))
	}
	if s.children == nil {
		s.children = map[string]*step{}
	}
	if s.children[name] == nil {
		s.children[name] = newStep(resolver, name, declared[name])
	}
	child := s.children[name]
	if name == path {
		return []*step{child}, nil
	}
	rest, err := child.follow(resolver, path[len(name)+1:])
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", name, err)
	}
	return append([]*step{child}, rest...), nil
}

func newStep(resolver *schema.Resolver, name string, schemas []*document.Node) *step {
	s := &step{name: name, schemas: schemas, takesObject: len(schemas) == 0}
	for _, node := range schemas {
		types := resolver.TypesOf(node)
		s.takesList = s.takesList || slices.Contains(types, "array")
		s.takesObject = s.takesObject || len(types) == 0 || slices.Contains(types, "object")
	}
	return s
}

// Branches returns the schemas that describe the object at a parameter, or the objects in it if it is an array.
func Branches(resolver *schema.Resolver, node *document.Node) ([]*document.Node, error) {
	var all []*document.Node
	for waiting := []*document.Node{node}; len(waiting) > 0; waiting = waiting[1:] {
		branches := resolver.Branches(waiting[0])
		if branches == nil {
			return nil, ErrTooManyBranches
		}
		for _, branch := range branches {
			if slices.Contains(all, branch) {
				continue
			}
			all = append(all, branch)
			if items := branch.Get("items"); items.Is(document.Object) {
				waiting = append(waiting, items)
			}
		}
	}
	return all, nil
}

// Properties returns the properties that the [Branches] of some schemas declare, by name.
func Properties(resolver *schema.Resolver, schemas ...*document.Node) (map[string][]*document.Node, error) {
	declared := map[string][]*document.Node{}
	for _, node := range schemas {
		branches, err := Branches(resolver, node)
		if err != nil {
			return nil, err
		}
		for _, branch := range branches {
			for _, property := range branch.Get("properties").Members() {
				declared[property.Key] = append(declared[property.Key], property)
			}
		}
	}
	return declared, nil
}

// HasNestedPath reports whether any restriction names a parameter inside another.
func (r *Rules) HasNestedPath() bool {
	for _, child := range r.top.step.children {
		if len(child.children) > 0 {
			return true
		}
	}
	return false
}
