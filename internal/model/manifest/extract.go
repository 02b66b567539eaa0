package manifest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/openapi"
)

// ErrNotCatalog is wrapped by the error for a well-formed file that holds something other than tools.
var ErrNotCatalog = errors.New(`no tools here: expected a tools/list result such as {"tools": [...]}, a list of ` +
	`tools, one tool or an OpenAPI description`)

// MaxTools is the most tools in one file or listing. An empty one takes three bytes to write and kilobytes to check.
const MaxTools = 250_000

// PullFailedKey is the key of the file that stands in for the snapshot of a server that has never been listed.
const PullFailedKey = "pullFailed"

// AsSentKey is true in a snapshot whose tools are exactly as a server sent them, so that nothing in it is respelled.
const AsSentKey = catalog.AsSentKey

// FromFile reads the tools of a file in any known shape as one server, which is yet to be named.
// It takes over the file's tree.
func FromFile(file *document.File) (*catalog.Server, error) {
	if openapi.Describes(file) {
		return openapi.Read(file, openapi.Options{})
	}
	server, _, err := extract(file)
	return server, err
}

// FromListing reads a tools/list result that a server has just sent. Unlike FromFile it respells nothing.
func FromListing(file *document.File) (*catalog.Server, error) { return fromListing(file, true) }

func fromListing(file *document.File, live bool) (*catalog.Server, error) {
	if len(file.Roots) != 1 || !file.Roots[0].Get("tools").Is(document.Array) {
		return nil, fmt.Errorf(`%s: the result of tools/list has no "tools" array`, file.Name)
	}
	root := file.Roots[0]
	server := &catalog.Server{
		File: file, List: root.Get("tools"), Live: live, Instructions: root.Get("instructions").Str(),
	}
	server.SelfName = root.Get("serverInfo", "name").Str()
	server.Title = root.Get("serverInfo", "title").Str()
	for _, entry := range server.List.Elements() {
		if err := addTool(server, entry, false); err != nil {
			return nil, err
		}
	}
	return server, assignRepeatedKeys(server)
}

// extract also reports whether the file holds just one bare tool.
func extract(file *document.File) (server *catalog.Server, lone bool, err error) {
	if len(file.Roots) == 1 && file.Roots[0].Get(AsSentKey).IsTrue() {
		server, err = fromListing(file, false)
		return server, false, err
	}
	server = &catalog.Server{File: file}
	var stranger *document.Node
	for _, root := range messages(file) {
		if err := reportedFailure(file, root); err != nil {
			return nil, false, err
		}
		i := slices.IndexFunc(shapes, func(s shape) bool { return s.find(root) != nil })
		if i < 0 {
			// A recorded session has other JSON-RPC messages between its pages.
			if stranger == nil && root.Get("jsonrpc") == nil {
				stranger = root
			}
			continue
		}
		lone = shapes[i].lone && len(file.Roots) == 1 && root.Parent() == nil
		if err := addRoot(server, root, shapes[i]); err != nil {
			return nil, false, err
		}
	}
	switch {
	case server.List == nil && len(file.Repeated) > 0 && file.Repeated[0].Key == "tools":
		return nil, false, file.RepeatedKeyError(file.Repeated[0])
	case server.List == nil:
		return nil, false, fmt.Errorf("%s: %w", file.Name, ErrNotCatalog)
	case stranger != nil:
		return nil, false,
			file.Errorf(stranger, "this is neither a tool nor a list of tools, unlike the rest of the file")
	}
	server.IsDump = isPythonDump(server)
	return server, lone, assignRepeatedKeys(server)
}

// messages returns a file's top-level values, with a list of pages or of JSON-RPC messages taken apart.
func messages(file *document.File) []*document.Node {
	isMessage := func(n *document.Node) bool {
		return n.Get("jsonrpc") != nil || n.Get("tools").Is(document.Array) && n.Get("name") == nil && !isTool(n)
	}
	if len(file.Roots) == 1 && len(file.Roots[0].Elements()) > 0 && isMessage(file.Roots[0].Elements()[0]) {
		return file.Roots[0].Elements()
	}
	return file.Roots
}

// reportedFailure returns the failure that a file records in place of tools.
func reportedFailure(file *document.File, root *document.Node) error {
	cause := root.Get(PullFailedKey)
	if cause != nil {
		return file.Errorf(cause,
			"this server has no snapshot because its pull failed (%s); pull it again, or delete the file", cause.Str())
	}
	failure := root.Get("error")
	if failure != nil && root.Get("jsonrpc") != nil && len(file.Roots) == 1 {
		return file.Errorf(failure, "the saved response is an error: %s", failure.Get("message").Str())
	}
	return nil
}

func addRoot(s *catalog.Server, root *document.Node, found shape) error {
	list := found.find(root)
	if s.List == nil {
		s.List = list
		s.NoSchemas = found.noSchemas
		s.Instructions = root.Get("instructions").Str()
		s.SelfName = root.Get("serverInfo", "name").Str()
		s.Title = root.Get("serverInfo", "title").Str()
	}
	if found.lone {
		return addEntry(s, list, false)
	}
	if !list.Is(document.Array) && !list.Is(document.Object) {
		return s.File.Errorf(list, "%s must be a list, not %s", list.Key, list.Kind())
	}
	// Only the last page of a file says whether more follow.
	s.NextCursor = nil
	for _, key := range []string{"nextCursor", "next_cursor"} {
		cursor := list.Parent().Get(key)
		hasValue := cursor.Str() != "" || cursor.Is(document.Number) || len(cursor.Children()) > 0
		// From the revision that has resultType, an empty string is a cursor too.
		if hasValue || cursor.Is(document.String) && list.Parent().Get("resultType") != nil {
			s.NextCursor = cursor
		}
	}
	for _, entry := range list.Children() {
		if list.Is(document.Object) {
			if !entry.Is(document.Object) && list == root {
				continue
			}
			if entry.Is(document.Object) && entry.Get("name") == nil && unwrap(entry) == nil {
				entry.Set("name", entry.StringFromKey())
			}
		}
		if err := addEntry(s, entry, list.Key == "functions" || list.Key == "functionDeclarations" ||
			list.Key == "function_declarations"); err != nil {
			return err
		}
	}
	return nil
}

func addEntry(s *catalog.Server, entry *document.Node, wrapped bool) error {
	inner := unwrap(entry)
	if inner != nil {
		for _, tool := range inner {
			if err := addEntry(s, tool, true); err != nil {
				return err
			}
		}
		return nil
	}
	if !wrapped && isBuiltIn(entry) {
		s.BuiltIns++
		return nil
	}
	forModelAPI := entry.Get("annotations") == nil &&
		(wrapped || entry.Get("inputSchema") == nil && isTool(entry))
	if entry.Is(document.Object) {
		unreadable := toMCP(entry, wrapped)
		if unreadable != nil {
			return s.File.Errorf(unreadable,
				"%q does not hold a JSON Schema, so this tool's parameters cannot be read faithfully; list the "+
					"running server instead: toolcrib pull -- COMMAND", unreadable.Key)
		}
	}
	return addTool(s, entry, forModelAPI)
}

func addTool(s *catalog.Server, definition *document.Node, forModelAPI bool) error {
	if len(s.Tools) == MaxTools {
		return s.File.Errorf(definition, "more tools than the limit of %d", MaxTools)
	}
	nulls := dropNulls(definition)
	tool := catalog.NewTool(s.File, definition)
	tool.Nulls = nulls
	tool.ForModelAPI = forModelAPI
	s.Tools = append(s.Tools, tool)
	return nil
}

// assignRepeatedKeys hands each repeated key to its tool or else the server. One that may have hidden tools is an
// error.
func assignRepeatedKeys(s *catalog.Server) error {
	if len(s.File.Repeated) == 0 {
		return nil
	}
	byDefinition := map[*document.Node]*catalog.Tool{}
	holdsTools := map[*document.Node]bool{}
	for node := s.List; node != nil; node = node.Parent() {
		holdsTools[node] = true
	}
	for _, tool := range s.Tools {
		byDefinition[tool.Definition] = tool
		for node := tool.Definition; node != nil && !holdsTools[node]; node = node.Parent() {
			holdsTools[node] = true
		}
	}
	for _, member := range s.File.Repeated {
		holder := member.Parent()
		for holder != nil && byDefinition[holder] == nil {
			holder = holder.Parent()
		}
		switch {
		case holdsTools[member]:
			return s.File.RepeatedKeyError(member)
		case holder == nil:
			s.RepeatedKeys = append(s.RepeatedKeys, member)
		default:
			byDefinition[holder].RepeatedKeys = append(byDefinition[holder].RepeatedKeys, member)
		}
	}
	return nil
}
