package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func (c *comparer) properties(p pair, before, after *constraints) {
	names := slices.Concat(keysOfBoth(before.properties, after.properties), keysOfBoth(before.required, after.required))
	for _, name := range asSet(names) {
		old, now := before.properties[name], after.properties[name]
		wasRequired, isRequired := before.required[name], after.required[name]
		at := p.into("."+name, c.before.property(before, name), c.after.property(after, name))
		switch {
		case (old == nil) != (now == nil) && p.beside != nil &&
			p.beside[0].properties[name] != nil && p.beside[1].properties[name] != nil:
			// The object has this property either way, so only a limit on it came or went.
			at.old = c.before.conjunction(slices.Concat(p.beside[0].properties[name], old))
			at.now = c.after.conjunction(slices.Concat(p.beside[1].properties[name], now))
		case old == nil && now != nil && !wasRequired:
			c.propertyAdded(at, isRequired, c.before.isClosed(before))
			c.asMapEntry(at, c.before, at.old)
			continue
		case now == nil && old != nil && !isRequired:
			c.propertyRemoved(at, wasRequired, c.after.isClosed(after))
			c.asMapEntry(at, c.after, at.now)
			continue
		}
		if isRequired && !wasRequired {
			c.report(at, "made-required", "is now required")
		} else if wasRequired && !isRequired {
			c.report(at, "made-optional", "is now optional")
		}
		c.queue = append(c.queue, at)
	}
}

func (c *comparer) propertyAdded(at pair, isRequired, wasClosed bool) {
	edit, message := "property-added", "is new"
	if isRequired {
		edit, message = "required-property-added", "is new and required"
	}
	// Clients check each reply against the output schema that they listed, perhaps long ago.
	if c.direction == "output" && wasClosed && at.under == "" {
		change := c.report(at, edit, "is new, and a client that holds the old schema refuses a reply that has it")
		change.Level = Breaking
	} else {
		c.report(at, edit, "%s", message)
	}
}

func (c *comparer) propertyRemoved(at pair, wasRequired, isClosed bool) {
	edit := "property-removed"
	if wasRequired {
		edit = "required-property-removed"
	}
	switch {
	case c.direction == "output":
		c.report(at, edit, "is gone")
	case isClosed:
		c.report(at, edit, "is gone, and a call that sends it is refused")
	default:
		c.report(at, edit, "is gone, so a call that sends it may succeed with the value ignored")
	}
}

// asMapEntry compares a property that came or went with what the other side says of all its other properties, if it
// says anything.
func (c *comparer) asMapEntry(at pair, n *normaliser, entry *form) {
	if entry.types != 0 && !n.isVacuous(slot{}, entry) {
		at.old, at.now = &form{
			types: at.old.types,
			shape: at.old.shape,
		}, &form{
			types: at.now.types,
			shape: at.now.shape,
		}
		c.queue = append(c.queue, at)
	}
}

// property returns what holds for a property, which may be required without being described.
func (n *normaliser) property(c *constraints, name string) *form {
	if schemas := c.properties[name]; schemas != nil {
		return n.conjunction(schemas)
	}
	return n.inSlot(c, slot{keyword: "additionalProperties"})
}

func (n *normaliser) isClosed(c *constraints) bool {
	return n.inSlot(c, slot{keyword: "additionalProperties"}).types == 0
}

// inner compares the subschemas other than properties and branches.
func (c *comparer) inner(p pair, before, after *constraints, types typeSet) {
	slots := slices.AppendSeq(slices.Collect(maps.Keys(before.inner)), maps.Keys(after.inner))
	slices.SortFunc(slots, func(a, b slot) int { return strings.Compare(a.String(), b.String()) })
	for _, s := range slices.Compact(slots) {
		if appliesTo(s.keyword, "")&types == 0 {
			continue
		}
		old, now := c.before.inSlot(before, s), c.after.inSlot(after, s)
		had, has := before.inner[s] != nil, after.inner[s] != nil
		switch {
		case s.keyword == "items", s.keyword == "prefixItems":
			c.queue = append(c.queue, p.into("["+s.name+"]", old, now))
		case s.keyword == "additionalProperties":
			c.otherProperties(p, old, now)
		case had && has,
			s.keyword == "patternProperties" &&
				(!had && !c.before.isVacuous(s, old) || !has && !c.after.isVacuous(s, now)):
			at := p.into("("+s.String()+")", old, now)
			switch s.keyword {
			case "not":
				at.at, at.under = p.at, s.keyword
			case "dependentSchemas":
				at.beside = p.beside
			}
			c.queue = append(c.queue, at)
		case has && !c.after.isVacuous(s, now):
			c.report(p, "constraint-added", "has a new constraint, %s", s)
		case had && !c.before.isVacuous(s, old):
			c.report(p, "constraint-removed", "no longer has its constraint %s", s)
		}
	}
}

// conditions keeps each "then" and "else" with its own "if", of which an allOf may hold many.
func (c *comparer) conditions(p pair, before, after []*document.Node) {
	pairs, lost, gained := pairAll(before, after, c.before.conditionKey, c.after.conditionKey)
	for _, both := range pairs {
		c.queue = append(c.queue, pair{old: c.before.form(both[0]), now: c.after.form(both[1]), at: p.at, under: "if"})
		for _, keyword := range []string{"then", "else"} {
			at := p.into(
				"("+keyword+")",
				c.before.form(both[0].Parent().Get(keyword)),
				c.after.form(both[1].Parent().Get(keyword)),
			)
			at.beside = p.beside
			c.queue = append(c.queue, at)
		}
	}
	if len(lost) > 0 {
		c.report(p, "constraint-removed", "no longer has its constraint if")
	}
	if len(gained) > 0 {
		c.report(p, "constraint-added", "has a new constraint, if")
	}
}

// inSlot returns what holds in a slot: past the end of a tuple or outside a pattern, the schema of the others.
func (n *normaliser) inSlot(c *constraints, s slot) *form {
	if s.keyword == "prefixItems" && c.inner[s] == nil {
		s = slot{keyword: "items"}
	} else if s.keyword == "patternProperties" && c.inner[s] == nil {
		s = slot{keyword: "additionalProperties"}
	}
	inner := n.conjunction(c.inner[s])
	if s.keyword == "propertyNames" && inner.types.has(typeString) {
		return &form{typeString, inner.notes, inner.shape}
	}
	return inner
}

func (n *normaliser) isVacuous(s slot, inner *form) bool {
	if s.keyword == "not" || s.keyword == "contains" {
		return false
	}
	return n.sorted(inner.shape).isEmpty() &&
		(inner.types == typeAny || s.keyword == "propertyNames" && inner.types == typeString)
}

func (c *comparer) otherProperties(p pair, old, now *form) {
	switch {
	case old.types != 0 && now.types == 0:
		c.report(p, "object-closed", "no longer allows other properties")
	case old.types == 0 && now.types != 0:
		c.report(p, "object-opened", "now allows other properties")
	default:
		c.queue = append(c.queue, p.into(".*", old, now))
	}
}

func (c *comparer) rules(p pair, before, after *constraints, types typeSet) {
	only := func(these, others *constraints) map[string][]string {
		texts := map[string][]string{}
		for r := range these.rules {
			if !others.rules[r] && appliesTo(r.keyword, r.text)&types != 0 && !others.alreadyMeets(r, types) {
				texts[r.keyword] = append(texts[r.keyword], r.text)
			}
		}
		for _, list := range texts {
			slices.Sort(list)
		}
		return texts
	}
	lost, gained := only(before, after), only(after, before)
	for _, keyword := range keysOfBoth(lost, gained) {
		old, now := lost[keyword], gained[keyword]
		added, removed, changed := "constraint-added", "constraint-removed", ""
		switch keyword {
		case "pattern":
			added, removed, changed = "pattern-added", "pattern-removed", "pattern-changed"
		case "format":
			added, removed, changed = "keyword-changed", "keyword-changed", "keyword-changed"
		case "multipleOf":
			added, removed, changed = "bound-tightened", "bound-relaxed", stepEdit(listed(old), listed(now))
		}
		if old != nil && now != nil && changed != "" {
			was, is := listedApart(old, now)
			c.report(p, changed, "had %s %s and now has %s", keyword, was, is)
			continue
		}
		if old != nil {
			c.report(p, removed, "no longer has %s", strings.TrimSpace(keyword+" "+listed(old)))
		}
		if now != nil {
			c.report(p, added, "now has %s", strings.TrimSpace(keyword+" "+listed(now)))
		}
	}
}
