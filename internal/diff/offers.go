package diff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// offerChanges gathers the changes to one kind of a server's prompts, resource templates and resources.
type offerChanges struct {
	kind    catalog.OfferKind
	server  *catalog.Server
	changes []*Change
}

func compareOffers(before []*catalog.Server, after map[string]*catalog.Server) (changes []*Change) {
	for _, old := range before {
		now := after[old.Name]
		if now == nil {
			continue
		}
		for _, kind := range catalog.OfferKinds() {
			o := offerChanges{kind: kind, server: now}
			o.compareLists(catalog.ComparableOffers(old, now, kind))
			changes = append(changes, o.changes...)
		}
	}
	return changes
}

// report adds a change at a node of the new side, which may be nil. Its kind is the offer's noun and then edit.
func (o *offerChanges) report(at *document.Node, edit, path, format string, args ...any) *Change {
	change := newChange(strings.ReplaceAll(o.kind.Noun, " ", "-")+"-"+edit, path, format, args...)
	change.Server = o.server.Name
	if !o.server.Live {
		change.At = o.server.File.Position(cmp.Or(at, o.server.Offers(o.kind), o.server.List))
	}
	o.changes = append(o.changes, change)
	return change
}

func (o *offerChanges) compareLists(oldEntries, newEntries []*document.Node) {
	before := byMember(o.kind.IDKey, oldEntries)
	after := byMember(o.kind.IDKey, newEntries)
	var removed []*document.Node
	added := map[string][]*document.Node{}
	for _, id := range keysOfBoth(before, after) {
		switch {
		case after[id] == nil:
			removed = append(removed, before[id])
		case before[id] == nil:
			added[o.likeness(after[id])] = append(added[o.likeness(after[id])], after[id])
		default:
			o.compareEntries(before[id], after[id])
		}
	}
	for _, old := range removed {
		id, likeness := o.kind.ID(old), o.likeness(old)
		if likeness == "" || len(added[likeness]) != 1 {
			o.report(nil, "removed", id, "the %s %s is gone", o.kind.Noun, id)
			continue
		}
		now := added[likeness][0]
		delete(added, likeness)
		if o.kind == catalog.Prompts {
			o.report(now, "renamed", id, "the prompt %s is gone, apparently renamed to %s", id, o.kind.ID(now))
		} else {
			o.report(now, "changed", id, "the resource template %s has renamed variables: %s", id, o.kind.ID(now))
		}
		o.compareEntries(old, now)
	}
	for _, entries := range added {
		for _, now := range entries {
			o.report(now, "added", o.kind.ID(now), "the %s %s is new", o.kind.Noun, o.kind.ID(now))
		}
	}
}

// positional matches a variable of a URI template whose name is not a part of the URIs.
var positional = regexp.MustCompile(`\{([+#./]?)\w+(\*?)\}`)

// likeness is the same for an entry before and after a renaming. It is "" if nothing can show one.
func (o *offerChanges) likeness(entry *document.Node) string {
	switch o.kind {
	case catalog.Prompts:
		return cmp.Or(entry.Get("description").Str(), entry.Get("title").Str())
	case catalog.ResourceTemplates:
		return positional.ReplaceAllString(o.kind.ID(entry), "{${1}${2}}")
	}
	return ""
}

func (o *offerChanges) compareEntries(old, now *document.Node) {
	id := o.kind.ID(old)
	what := "the " + o.kind.Noun + " " + id
	if o.kind != catalog.Prompts {
		// A resource's size and date change with its contents, which are no part of the contract.
		o.compareFields(old, now, id, what, o.kind.IDKey, "size", "annotations")
		return
	}
	o.compareFields(old, now, id, what, "name", "arguments")
	before := byMember("name", old.Get("arguments").Elements())
	after := byMember("name", now.Get("arguments").Elements())
	for _, name := range keysOfBoth(before, after) {
		o.compareArguments(before[name], after[name], now, id+"."+name, "the argument "+name+" of "+what)
	}
}

// compareArguments takes nil for the side that lacks the argument.
func (o *offerChanges) compareArguments(old, now, prompt *document.Node, path, what string) {
	wasRequired := old.Get("required").IsTrue()
	isRequired := now.Get("required").IsTrue()
	switch {
	case now == nil && wasRequired:
		o.report(prompt, "required-argument-removed", path, "%s is gone", what)
	case now == nil:
		o.report(prompt, "argument-removed", path, "%s is gone", what)
	case old == nil && isRequired:
		o.report(now, "required-argument-added", path, "%s is new, and required", what)
	case old == nil:
		o.report(now, "argument-added", path, "%s is new", what)
	case isRequired && !wasRequired:
		o.report(now, "argument-made-required", path, "%s is now required", what)
	case wasRequired && !isRequired:
		o.report(now, "argument-made-optional", path, "%s is now optional", what)
	}
	if old != nil && now != nil {
		o.compareFields(old, now, path, what, "name", "required")
	}
}

func (o *offerChanges) compareFields(old, now *document.Node, path, what string, skipped ...string) {
	before, after := old.ByKey(), now.ByKey()
	for _, key := range keysOfBoth(before, after) {
		was, is := before[key], after[key]
		switch {
		case slices.Contains(skipped, key), document.Equal(was, is):
		case key != "description" && key != "title":
			o.report(now, "changed", path, "%s %s", what, valueChange(key, was, is))
		case !sameWords(was.Str(), is.Str()):
			message := rewording(key, was.Str(), is.Str())
			o.report(now, "reworded", path, "%s %s", what, message).quoting(was.Str(), is.Str())
		}
	}
}

// byMember leaves out the entries that lack the member, which lint reports.
func byMember(key string, entries []*document.Node) map[string]*document.Node {
	found := map[string]*document.Node{}
	for _, entry := range entries {
		id := entry.Get(key).Str()
		if id != "" {
			found[id] = entry
		}
	}
	return found
}
