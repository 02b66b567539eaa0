// Package openapi turns the operations of an OpenAPI 3.0, 3.1, 3.2 or Swagger 2.0 description into tools.
//
// It works on the file's own tree, so every node of a tool still knows its line in the description.
package openapi

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

const mostFaultsShown = 20

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// Options says which operations to read, and where references may lead.
type Options struct {
	Operations *Selection
	// Open returns the file at a path that a reference names. If it is nil, references stay within the one file.
	Open func(path string) (*document.File, error)
}

// Describes reports whether a file is an OpenAPI description of any version.
func Describes(file *document.File) bool {
	if len(file.Roots) == 0 {
		return false
	}
	root := file.Roots[0]
	return versionOf(root) != nil && root.HasAny("info", "paths")
}

func versionOf(root *document.Node) *document.Node {
	for _, key := range []string{"openapi", "swagger"} {
		version := root.Get(key)
		if version.Is(document.String) || version.Is(document.Number) {
			return version
		}
	}
	return nil
}

// A description is one API being converted.
type description struct {
	*resolver
	root          *document.Node
	outputSchemas bool
	// longest holds the most segments of a path under each stem, for the operations that were not chosen too.
	longest map[stem]int
	// omitted holds the names of each schema's read-only or write-only properties.
	omitted map[omission]map[string]bool
	// values counts what has been copied into tools.
	values int
}

// An operation is one method on one path.
type operation struct {
	node *document.Node
	// written is the path's entry, and pathItem what that refers to, or else the same.
	written, pathItem *document.Node
	// shared is the list of parameters that all the path's operations have.
	shared *document.Node
	// method is in lower case, and verb as a request spells it.
	method, verb, path string
}

// Read returns the chosen operations as one server, which is yet to be named. It fails if any of them cannot be
// converted.
func Read(file *document.File, options Options) (*catalog.Server, error) {
	root, err := file.Root()
	if err != nil {
		return nil, err
	}
	version := versionOf(root)
	isVersion := func(release string) bool { return strings.HasPrefix(version.Text+".", release+".") }
	older := isVersion("2.0") || isVersion("3.0")
	if !older && !isVersion("3.1") && !isVersion("3.2") {
		return nil, file.Errorf(version, "this is version %s, and toolcrib reads OpenAPI 3.0 to 3.2, and Swagger 2.0",
			version.Text)
	}
	d := &description{
		resolver:      newResolver(file, options.Open, older),
		root:          root,
		outputSchemas: options.Operations != nil && options.Operations.OutputSchemas,
		omitted:       map[omission]map[string]bool{},
	}
	operations, err := d.operations()
	if err == nil {
		d.longest = longestPaths(operations)
		operations, err = options.Operations.choose(file, operations)
	}
	if err != nil {
		return nil, err
	}
	server := &catalog.Server{File: file, List: root, OpenAPI: true, SelfName: root.Get("info", "title").Str()}
	paths := root.Get("paths")
	if paths != nil {
		server.List = paths
	}
	var faults []error
	for i, name := range names(operations) {
		definition, err := d.tool(operations[i], name)
		if errors.Is(err, errTooLarge) {
			return nil, file.KeyErrorf(operations[i].node, "%v", err)
		} else if err == nil {
			server.Tools = append(server.Tools, catalog.NewTool(file, definition))
		} else if len(faults) < mostFaultsShown && !slices.ContainsFunc(faults, func(e error) bool {
			return e.Error() == err.Error()
		}) {
			faults = append(faults, err)
		}
	}
	return server, errors.Join(faults...)
}

func (d *description) operations() (found []operation, err error) {
	paths, err := d.object(d.root.Get("paths"), "paths")
	if err != nil {
		return nil, err
	}
	for _, written := range paths.Members() {
		if strings.HasPrefix(written.Key, "x-") {
			continue
		}
		item, err := d.object(written, "a path")
		if err != nil {
			return nil, err
		}
		own, err := d.operationsOf(written, item)
		if err != nil {
			return nil, err
		}
		found = append(found, own...)
	}
	for i := range found {
		// Descriptions that are split over files refer to their operations, though the specification has no word for
		// it.
		found[i].node, err = d.object(found[i].node, "an operation")
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// operationsOf returns the operations of one path. item is what its entry refers to, or else the entry.
func (d *description) operationsOf(written, item *document.Node) ([]operation, error) {
	members := item.Members()
	if item != written {
		// A path may add operations to those that it refers to.
		isReplaced := func(m *document.Node) bool { return written.Get(m.Key) != nil }
		members = slices.Concat(written.Members(), slices.DeleteFunc(slices.Clone(members), isReplaced))
	}
	var found []operation
	add := func(node *document.Node, verb string) {
		found = append(found, operation{
			node: node, written: written, pathItem: item,
			shared: cmp.Or(written.Get("parameters"), item.Get("parameters")),
			method: strings.ToLower(verb), verb: verb, path: written.Key,
		})
	}
	for _, member := range members {
		method := strings.ToLower(member.Key)
		switch {
		case slices.Contains(methods, method):
			add(member, strings.ToUpper(method))
		case member.Key == "additionalOperations":
			for _, other := range member.Members() {
				add(other, other.Key)
			}
		case !strings.HasPrefix(method, "x-") && member.HasAny("responses", "operationId"):
			return nil, d.file.KeyErrorf(member, "%q is no HTTP method that OpenAPI knows", member.Key)
		}
	}
	return found, nil
}
