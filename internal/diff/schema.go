package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// The steps that comparing two schemas may take: some to start with, and more for each value written in them.
const (
	firstSteps    = 20_000
	stepsPerValue = 40
)

// Items of a list, and characters of a value, in one message.
const (
	mostListed   = 6
	longestValue = 72
)

// comparer compares two schemas, breadth first, so a change to a shared definition is reported once, at its nearest
// use.
type comparer struct {
	*budget
	// direction is "input" or "output".
	direction     string
	before, after *normaliser
	queue         []pair
	// compared holds, for two shapes, the types of value that they have been compared for.
	compared      map[shapePair]typeSet
	notesCompared map[[2]*document.Node]bool
	changes       []*Change
}

// A pair is the old and the new form of one place.
type pair struct {
	old, now *form
	at       *path
	// under is "not" or "if" inside such a keyword, where narrowing a schema need not narrow the whole.
	under string
	// beside holds the old and new object that a branch or a "then" adds to.
	beside *[2]*constraints
}

type shapePair struct {
	old, now *shape
	under    string
}

// A path leads from the root of a value to a part of it.
type path struct {
	parent *path
	step   string
}

// String gives the last steps only, so a long chain costs no more than a short one.
func (p *path) String() string {
	const mostSteps = 24
	var steps []string
	for ; p != nil && len(steps) < mostSteps; p = p.parent {
		steps = append(steps, term.Cut(p.step, 2*longestValue))
	}
	if p != nil {
		steps = append(steps, "…")
	}
	slices.Reverse(steps)
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}

func (p pair) into(step string, old, now *form) pair {
	return pair{old: old, now: now, at: &path{p.at, step}, under: p.under}
}

// compareSchemas returns the changes between two schemas. They have no tool yet.
func compareSchemas(direction string, old, now *document.Node) []*Change {
	if document.Equal(old, now) {
		return nil
	}
	work := &budget{firstSteps + stepsPerValue*(countValues(old)+countValues(now))}
	c := &comparer{
		budget: work, direction: direction, before: newNormaliser(old, work), after: newNormaliser(now, work),
		compared: map[shapePair]typeSet{}, notesCompared: map[[2]*document.Node]bool{},
	}
	c.queue = []pair{{old: c.before.root(old, direction), now: c.after.root(now, direction)}}
	for len(c.queue) > 0 && !c.spent() {
		next, sound := c.queue[0], len(c.changes)
		c.queue = c.queue[1:]
		c.forms(next)
		if c.spent() {
			// Forms made after the budget ran out are incomplete.
			c.changes = c.changes[:sound]
		}
	}
	if c.spent() {
		c.report(pair{}, "undecided", "changed, and its references are too tangled to compare in full")
	}
	return c.changes
}

// root knows that arguments are an object, whether or not their schema says so.
func (n *normaliser) root(node *document.Node, direction string) *form {
	root := *n.form(node)
	if direction == "input" && root.types.has(typeObject) {
		root.types = typeObject
	}
	return &root
}

func countValues(node *document.Node) int {
	count := 1
	for _, child := range node.Children() {
		count += countValues(child)
	}
	return count
}

// report records an edit. The message continues a sentence whose subject is the place.
func (c *comparer) report(p pair, edit, format string, args ...any) *Change {
	if p.under != "" && edit != "description-changed" {
		edit, format, args = "constraint-changed", "has a different %q condition", []any{p.under}
	}
	place := p.at.String()
	subject := c.direction + " " + place
	if place == "" {
		subject = "the " + c.direction
	}
	change := newChange(c.direction+"-"+edit, place, "%s %s", subject, fmt.Sprintf(format, args...))
	c.changes = append(c.changes, change)
	return change
}

func (c *comparer) forms(p pair) {
	c.spend(1)
	c.notes(p, p.old.notes, p.now.notes)
	old, now := c.before.sorted(p.old.shape), c.after.sorted(p.now.shape)
	key := shapePair{p.old.shape, p.now.shape, p.under}
	common := p.old.types & p.now.types &^ typeNull &^ c.compared[key]
	pending := common
	if old.values != nil || now.values != nil {
		pending = (p.old.types | p.now.types) &^ typeNull &^ c.compared[key]
	}
	explained := c.types(p, old, now)
	if explained || pending == 0 {
		return
	}
	c.compared[key] |= pending
	c.spend(old.size() + now.size())
	isPlain := func(s *constraints) bool { return len(s.unions) == 0 || s.isChoice() }
	if (old.isChoice() || now.isChoice()) && isPlain(old) && isPlain(now) {
		c.choices(p, c.before.alternativesOf(p.old), c.after.alternativesOf(p.now))
		if old.isChoice() && now.isChoice() {
			c.exclusivity(p, old.unions[0], now.unions[0])
		}
		return
	}
	c.values(p, old.values, now.values)
	c.bounds(p, old, now, common)
	c.rules(p, old, now, common)
	adding := p
	adding.beside = cmp.Or(p.beside, &[2]*constraints{old, now})
	c.inner(adding, old, now, common)
	c.conditions(adding, old.conditions, now.conditions)
	c.unions(adding, old, now)
	if common.has(typeObject) {
		c.properties(p, old, now)
	}
}

// types reports a change of type, and whether that says all there is to say.
func (c *comparer) types(p pair, before, after *constraints) (explained bool) {
	old, now := p.old.types, p.now.types
	// A list of values implies its types, so where one comes or goes, that is the edit.
	implied := before.values != nil && (after.values != nil || now.has(old&^typeNull)) ||
		after.values != nil && old.has(now&^typeNull)
	if old == 0 || now == 0 || old&now&^typeNull == 0 && old != typeNull && now != typeNull {
		implied = false
	}
	if implied || old|typeNull == now|typeNull {
		if old.has(typeNull) && !now.has(typeNull) {
			c.report(p, "null-refused", "may no longer be null")
		} else if now.has(typeNull) && !old.has(typeNull) {
			c.report(p, "null-allowed", "may now be null")
		}
		return (old|now)&^typeNull == 0
	}
	edit := "type-changed"
	if old.has(now) {
		edit, explained = "type-narrowed", old == typeAny && before.isEmpty()
	} else if now.has(old) {
		edit, explained = "type-widened", now == typeAny && after.isEmpty()
	}
	c.report(p, edit, "was %s and is now %s", old, now)
	return explained || old&now&^typeNull == 0
}
