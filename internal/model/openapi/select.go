package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Selection says which of a description's operations become tools, and with what.
type Selection struct {
	Filter
	Exclude       Filter `json:"exclude" doc:"Operations to leave out: those that have any of these."`
	OutputSchemas bool   `json:"output_schemas" doc:"Give each tool the schema of its successful JSON responses."`
}

// Chooses reports whether the selection leaves out any operation of some description. s may be nil.
func (s *Selection) Chooses() bool {
	isGiven := func(c criterion) bool { return len(c.wanted) > 0 }
	return s != nil && slices.ContainsFunc(slices.Concat(s.criteria(), s.Exclude.criteria()), isGiven)
}

// Filter names operations.
type Filter struct {
	Tags    []string `json:"tags" doc:"Tags of operations."`
	Methods []string `json:"methods" doc:"HTTP methods."`
	Paths   []string `json:"paths" doc:"Paths, in which * matches any run of characters."`
}

// A criterion is one list of a filter, and what an operation has to set against it.
type criterion struct {
	kind   string
	wanted []string
	of     func(operation) []string
}

func (f Filter) criteria() []criterion {
	return []criterion{
		{"tag", f.Tags, func(o operation) []string { return o.node.Get("tags").Strings() }},
		{"method", f.Methods, func(o operation) []string { return []string{o.method} }},
		{"path", f.Paths, func(o operation) []string { return []string{o.path} }},
	}
}

func (c criterion) matches(pattern string, o operation) bool {
	return slices.ContainsFunc(c.of(o), func(has string) bool {
		return glob.Match(strings.ToLower(pattern), strings.ToLower(has))
	})
}

func (c criterion) holds(o operation) bool {
	return slices.ContainsFunc(c.wanted, func(pattern string) bool { return c.matches(pattern, o) })
}

// check refuses a slip, which would let in what was meant to be left out. A method need not be in use.
func (c criterion) check(operations []operation) error {
	for _, pattern := range c.wanted {
		if c.kind == "method" && slices.Contains(methods, strings.ToLower(pattern)) ||
			slices.ContainsFunc(operations, func(o operation) bool { return c.matches(pattern, o) }) {
			continue
		}
		var known []string
		for _, o := range operations {
			known = append(known, c.of(o)...)
		}
		if nearest, found := suggest.Nearest(pattern, known); found {
			return fmt.Errorf("no operation has the %s %q; did you mean %q?", c.kind, pattern, nearest)
		}
		return fmt.Errorf("no operation has the %s %q", c.kind, pattern)
	}
	return nil
}

// choose keeps the operations that meet every list that is given, and none of Exclude's. A nil selection keeps all.
func (s *Selection) choose(file *document.File, operations []operation) ([]operation, error) {
	if s == nil {
		return operations, nil
	}
	include, exclude := s.criteria(), s.Exclude.criteria()
	for _, c := range slices.Concat(include, exclude) {
		if err := c.check(operations); err != nil {
			return nil, fmt.Errorf("%s: the config's operations: %w", file.Name, err)
		}
	}
	return slices.DeleteFunc(operations, func(o operation) bool {
		return slices.ContainsFunc(include, func(c criterion) bool { return len(c.wanted) > 0 && !c.holds(o) }) ||
			slices.ContainsFunc(exclude, func(c criterion) bool { return c.holds(o) })
	}), nil
}
