package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

func setting(value *document.Node, path ...string) []document.Change {
	return []document.Change{{Op: document.Set, Path: path, Value: value}}
}

func deleting(t *catalog.Tool, member *document.Node) document.Change {
	return document.Change{Op: document.Delete, Path: member.PathFrom(t.Definition)}
}

func rekeying(t *catalog.Tool, member *document.Node, key string) document.Change {
	return document.Change{Op: document.Rename, Path: member.PathFrom(t.Definition), Value: document.NewString(key)}
}

// hinting sets a hint, unless the tool has it so.
func hinting(t *catalog.Tool, hint string, value bool) []document.Change {
	old := t.Annotations.Get(hint)
	if old.Is(document.Bool) && old.IsTrue() == value || t.Annotations != nil && !t.Annotations.Is(document.Object) {
		return nil
	}
	return setting(document.NewBool(value), "annotations", hint)
}

// markChange offers to mark a write or a deletion as one. It never writes destructiveHint: false, which would waive
// approval.
func markChange(f *lint.Finding, effect policy.Effect) {
	t := f.Subject()
	changes := hinting(t, "readOnlyHint", false)
	if effect == policy.EffectDestructive {
		f.SafeFix(append(changes, hinting(t, "destructiveHint", true)...), "mark it as destructive")
	} else {
		f.SafeFix(changes, "mark it as not read-only")
	}
}

// markRead offers to mark a tool as read-only. Hosts then stop asking, so call it only on firm evidence.
func markRead(f *lint.Finding) {
	t := f.Subject()
	changes := hinting(t, "readOnlyHint", true)
	if t.Annotations.Get("destructiveHint").IsTrue() {
		changes = append(changes, hinting(t, "destructiveHint", false)...)
	}
	f.UnsafeFix(changes, "mark it as read-only")
}

func isPortable(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-'
}

// rename offers a name that every host takes, and that no other tool of the server has.
func rename(p *lint.Pass, f *lint.Finding, name string) {
	const longestPortable = 64
	t := f.Subject()
	names := namesOn.Of(p, t.Server)
	key := words.Key(name)
	isOwn := key == words.Key(t.Name) && !names.isShared[key]
	isFree := names.byKey[key] == nil || isOwn
	if name != "" && name != t.Name && isFree && len(name) <= longestPortable &&
		strings.TrimFunc(name, isPortable) == "" {
		f.UnsafeFix(setting(document.NewString(name), "name"), "rename it %q", name)
	}
}

const respellMessage = "write the schema as JSON Schema 2020-12 does"

func (s *checkedSchema) respelled(t *catalog.Tool) []document.Change {
	if s.respellings == nil {
		s.respellings = new(respelling(t, s))
	}
	return *s.respellings
}

// respelling returns the changes that give a schema's keywords their spelling in 2020-12, and drop its older dialect.
// It returns none if the schema would then accept other values.
func respelling(t *catalog.Tool, s *checkedSchema) (changes []document.Change) {
	dialect := schema.DialectOf(s.root)
	if dialect != schema.Draft2020 {
		changes = append(changes, deleting(t, s.root.Get("$schema")))
	}
	hasTuple := slices.ContainsFunc(s.sites, func(site *schema.Site) bool { return isTuple(site.Node) })
	for _, site := range s.sites {
		node := site.Node
		refersIntoTuple := hasTuple && strings.Contains(strings.ToLower(node.Get("$ref").Str()), "items")
		if refersIntoTuple || dialect != schema.Draft2020 && differsIn2020(node, dialect) {
			return nil
		}
		for _, bounds := range [...][2]string{{"minimum", "exclusiveMinimum"}, {"maximum", "exclusiveMaximum"}} {
			bound := node.Get(bounds[0])
			exclusive := node.Get(bounds[1])
			if exclusive.IsFalse() {
				changes = append(changes, deleting(t, exclusive))
			} else if exclusive.IsTrue() && bound.Is(document.Number) {
				changes = append(changes, deleting(t, exclusive), rekeying(t, bound, bounds[1]))
			}
		}
		required := node.Get("required")
		if required.IsFalse() {
			changes = append(changes, deleting(t, required))
		}
		items := node.Get("items")
		if isTuple(node) {
			changes = append(changes, rekeying(t, items, "prefixItems"))
			rest := node.Get("additionalItems")
			if rest != nil {
				changes = append(changes, rekeying(t, rest, "items"))
			}
		}
	}
	return changes
}

// isTuple leaves out a list of one schema with no limit on the length, which is most often meant for every item.
func isTuple(node *document.Node) bool {
	count := len(node.Get("items").Elements())
	return node.Get("prefixItems") == nil && (count > 1 || count == 1 && node.HasAny("maxItems", "additionalItems"))
}

// differsIn2020 reports whether a schema of an older dialect has something that 2020-12 reads otherwise, and that has
// no plain respelling.
func differsIn2020(node *document.Node, dialect schema.Dialect) bool {
	for _, member := range node.Members() {
		switch member.Key {
		case "$ref", "$schema", "description", "title", "default", "examples", "$comment", "deprecated", "definitions",
			"$defs":
		case "id", "$id", "dependencies", "$recursiveRef", "$recursiveAnchor", "$dynamicRef", "prefixItems",
			"dependentRequired",
			"dependentSchemas", "unevaluatedItems", "unevaluatedProperties", "minContains", "maxContains":
			return true
		default:
			// Older dialects ignore what stands beside a reference.
			if node.Get("$ref") != nil {
				return true
			}
		}
	}
	wasIgnored := dialect < schema.Draft06 && node.HasAny("const", "contains", "propertyNames") ||
		dialect < schema.Draft07 && node.HasAny("if")
	return wasIgnored || node.Get("items").Is(document.Array) && !isTuple(node)
}

// isRespelled reports whether respelling changes a keyword.
func isRespelled(keyword *document.Node) bool {
	switch keyword.Key {
	case "exclusiveMinimum", "exclusiveMaximum":
		bound := keyword.Parent().Get(strings.ToLower(strings.TrimPrefix(keyword.Key, "exclusive")))
		return keyword.IsFalse() || keyword.IsTrue() && bound.Is(document.Number)
	case "required":
		return keyword.IsFalse()
	}
	return keyword.Key == "items" && isTuple(keyword.Parent())
}
