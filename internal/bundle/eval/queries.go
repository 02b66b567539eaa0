// Package eval measures how well a bundle's search finds the tools that queries expect.
package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Query is a search and the tools that it should find.
type Query struct {
	Text string
	// Expect holds IDs, or names that stand for a tool of that name on any server. It is empty if no tool should fit.
	Expect []string
	// Caller is zero for a query that sees every tool.
	Caller index.Caller
	At     document.Position
}

// Queries is the content of a queries file.
type Queries struct {
	List []Query
	// IgnoredKeys are the keys that mean nothing here, such as a data set's own "id".
	IgnoredKeys []string
}

// ReadQueries reads a file of JSON Lines, or a list in JSON or YAML.
func ReadQueries(path string) (*Queries, error) {
	text, err := document.ReadText(path)
	if err != nil {
		return nil, err
	}
	return ParseQueries(path, text)
}

// ParseQueries is ReadQueries for text in hand.
func ParseQueries(name, text string) (*Queries, error) {
	file, err := document.ParseText(name, text)
	if err != nil {
		return nil, err
	}
	if len(file.Repeated) > 0 {
		return nil, file.RepeatedKeyError(file.Repeated[0])
	}
	nodes := file.Roots
	if len(nodes) == 1 && nodes[0].Is(document.Array) {
		nodes = nodes[0].Elements()
	}
	if len(nodes) == 0 {
		return nil, fmt.Errorf("%s: no queries", name)
	}
	queries := &Queries{}
	for _, node := range nodes {
		if err := queries.add(file, node); err != nil {
			return nil, err
		}
	}
	slices.Sort(queries.IgnoredKeys)
	queries.IgnoredKeys = slices.Compact(queries.IgnoredKeys)
	return queries, nil
}

func (qs *Queries) add(file *document.File, node *document.Node) error {
	const shape = `{"query": "...", "expect": ["server/tool"]}`
	if !node.Is(document.Object) {
		return file.Errorf(node, "a query is an object such as %s, not %v", shape, node.Kind())
	}
	q := Query{At: file.Position(node)}
	texts := map[string]*string{
		"query": &q.Text, "route": &q.Caller.Route, "tenant": &q.Caller.Tenant, "user": &q.Caller.User,
	}
	lists := map[string]*[]string{
		"expect": &q.Expect, "roles": &q.Caller.Roles, "role": &q.Caller.Roles, "scopes": &q.Caller.Scopes,
		"scope": &q.Caller.Scopes,
	}
	for _, member := range node.Members() {
		var err error
		key := member.Key
		switch {
		case texts[key] != nil:
			err = file.Decode(member, texts[key])
		case lists[key] != nil && member.Is(document.String):
			*lists[key] = append(*lists[key], member.Text)
		case lists[key] != nil:
			var list []string
			err = file.Decode(member, &list)
			*lists[key] = append(*lists[key], list...)
		default:
			err = checkIgnorable(file, member)
			qs.IgnoredKeys = append(qs.IgnoredKeys, key)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case strings.TrimSpace(q.Text) == "":
		return file.Errorf(node, `no "query": write %s`, shape)
	case node.Get("expect") == nil || node.Get("expect").Is(document.Null) || slices.Contains(q.Expect, ""):
		return file.Errorf(node, `no tool to "expect": write %s`, shape)
	}
	slices.Sort(q.Expect)
	q.Expect = slices.Compact(q.Expect)
	qs.List = append(qs.List, q)
	return nil
}

// checkIgnorable refuses a key that was meant to say something, since a lost route or role would widen the search.
func checkIgnorable(file *document.File, member *document.Node) error {
	keys := []string{"query", "expect", "route", "roles", "scopes", "tenant"}
	if _, isSlip := suggest.Nearest(member.Key, keys); isSlip {
		return file.KeyErrorf(member, "%v", suggest.Unknown("key", member.Key, keys))
	}
	if member.Key == "caller" || member.Key == "identity" {
		return file.Errorf(member, `write "route", "roles", "scopes" and "tenant" beside "query", not under %q`,
			member.Key)
	}
	return nil
}

// NamesCaller reports whether any part of a route or an identity is given.
func NamesCaller(c index.Caller) bool {
	return c.Route != "" || c.Tenant != "" || c.User != "" || len(c.Roles)+len(c.Scopes) > 0
}

func surfaceFor(bundle *index.Bundle, caller index.Caller) (*index.Surface, error) {
	if !NamesCaller(caller) {
		return bundle.Unrestricted(), nil
	}
	return bundle.Surface(caller)
}
