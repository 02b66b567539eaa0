// Package locate finds the source code of a tool: the place of each part of its definition, and the edits that change
// it. It reads code and never runs it. Where it cannot be sure, it says nothing.
package locate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Source is where one tool comes from.
type Source struct {
	tool *catalog.Tool
	// declaration is nil if only a spelling of the name was found.
	declaration *Declaration
	spelling    spelling
	routers     map[*document.Node]*schema.Router
}

// IsDeclared reports whether the tool's declaration was found, and not just its name. s may be nil.
func (s *Source) IsDeclared() bool { return s != nil && s.declaration != nil }

// Trust says how sure it is that some code is a server's.
type Trust struct {
	// Listed says that the user named the files. Otherwise the code must show that it is the server's.
	Listed bool
	// Started holds the files that the server's command names.
	Started []string
}

// Sources returns the source of each of a server's tools that has just one.
func (c *Code) Sources(server *catalog.Server, trust Trust) map[*catalog.Tool]*Source {
	byName := map[string][]*Declaration{}
	for _, d := range c.declarations {
		byName[d.name] = append(byName[d.name], d)
	}
	found, sources := map[*catalog.Tool]*Declaration{}, map[*catalog.Tool]*Source{}
	undeclared, verdicts := map[string]bool{}, map[agreement]int{}
	reached := sync.OnceValue(func() map[string]bool { return c.reachedFrom(trust.Started) })
	unserved := without(byName, server.Tools)
	for _, tool := range server.Tools {
		candidates := slices.Clone(byName[tool.Name])
		if candidates == nil {
			// What is served under its own name is not this tool, however alike.
			candidates = mountedAs(tool, unserved)
		}
		if candidates == nil && tool.Name != "" {
			undeclared[tool.Name] = true
		}
		if d := choose(candidates, tool, trust, reached); d != nil {
			found[tool] = d
			verdicts[d.agreement(tool)]++
		}
	}
	agreeing, unknown := verdicts[agrees], verdicts[silent]
	// Two tools of one name could be chance. Most of a server's are not.
	isServers := trust.Listed || 2*(agreeing+unknown) > len(server.Tools) && agreeing+unknown/2 > 0
	c.dropStrangers(found, trust, reached)
	for tool, d := range found {
		if isServers || d.agreement(tool) == agrees && agreeing > 1 || d.isIn(trust.Started) {
			sources[tool] = &Source{tool: tool, declaration: d, routers: map[*document.Node]*schema.Router{}}
		}
	}
	if isServers && len(undeclared) > 0 {
		spellings := c.spellings(undeclared)
		for _, tool := range server.Tools {
			one, spelled := spellings[tool.Name]
			if spelled && (trust.Listed || one.strength >= asDecorated) {
				sources[tool] = &Source{tool: tool, spelling: one}
			}
		}
	}
	return sources
}

func without(byName map[string][]*Declaration, tools []*catalog.Tool) map[string][]*Declaration {
	rest := maps.Clone(byName)
	for _, tool := range tools {
		delete(rest, tool.Name)
	}
	return rest
}

// mountedAs returns the declarations that give a tool once a prefix is put before their name, as FastMCP's mount does.
func mountedAs(tool *catalog.Tool, byName map[string][]*Declaration) (found []*Declaration) {
	for i, r := range tool.Name {
		if strings.ContainsRune("_-./", r) {
			for _, d := range byName[tool.Name[i+1:]] {
				if d.agreement(tool) == agrees {
					found = append(found, d)
				}
			}
		}
	}
	return found
}

// choose returns the one declaration that is likelier to be the tool's than all the others, or nil.
func choose(candidates []*Declaration, tool *catalog.Tool, trust Trust, reached func() map[string]bool) *Declaration {
	for _, better := range []func(*Declaration) bool{
		func(d *Declaration) bool { return !isTest(d.site.File.Path) },
		func(d *Declaration) bool { return d.agreement(tool) != differs },
		// JavaScript beside TypeScript that declares the same tool is its build.
		func(d *Declaration) bool { return !strings.HasSuffix(d.site.File.Path, "js") },
		func(d *Declaration) bool { return d.isIn(trust.Started) },
		func(d *Declaration) bool { return reached()[d.site.File.Path] },
		func(d *Declaration) bool { return d.idiom != wrapped },
	} {
		if len(candidates) > 1 && slices.ContainsFunc(candidates, better) {
			candidates = slices.DeleteFunc(candidates, func(d *Declaration) bool { return !better(d) })
		}
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

func (d *Declaration) isIn(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return d.Code.name(path) == d.site.File.Path })
}

// agreement is what a declaration's description says about its being a tool's.
type agreement uint8

const (
	silent agreement = iota
	agrees
	differs
)

// agreement compares how the descriptions start, since SDKs trim docstrings and servers add to them.
func (d *Declaration) agreement(tool *catalog.Tool) agreement {
	const fewest, most = 8, 60
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, text)
	}
	text, _ := d.text(d.fields["description"])
	written, served := letters(text), letters(tool.Description)
	written = written[:min(len(written), most)]
	switch {
	case len(written) < fewest:
		return silent
	case strings.Contains(served, written), len(served) >= fewest && strings.HasPrefix(written, served):
		return agrees
	}
	return differs
}

// spellings returns the one place that spells each name most like a definition, in any language.
func (c *Code) spellings(names map[string]bool) map[string]spelling {
	best, ties := map[string]spelling{}, map[string]bool{}
	scan := func(path string) []spelling { return scanFile(c.file(path).text, names) }
	for _, found := range parallel.Map(c.paths, scan) {
		for _, one := range found {
			if one.strength > best[one.name].strength {
				best[one.name], ties[one.name] = one, false
			} else if one.strength == best[one.name].strength {
				ties[one.name] = true
			}
		}
	}
	for name, tied := range ties {
		if tied {
			delete(best, name)
		}
	}
	return best
}

// Place returns where the source has a node of the tool's definition or, in doubt and for a nil node, the tool's name.
// atKey asks for the node's key and not its value.
func (s *Source) Place(node *document.Node, atKey bool) (document.Range, *document.File) {
	if s.declaration == nil {
		return s.spelling.at, s.spelling.file
	}
	var found *syntax.Node
	if node != nil {
		found = s.declaration.nodeFor(s.tool.Definition, node, atKey, s.router)
	}
	found = cmp.Or(found, s.declaration.fields["name"])
	file := s.declaration.textOf(found)
	return file.Between(found.Start, found.End), file
}

func (s *Source) router(root *document.Node) *schema.Router {
	if s.routers[root] == nil {
		s.routers[root] = &schema.Router{Root: root}
	}
	return s.routers[root]
}
