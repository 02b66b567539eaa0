package locate

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// setHints sets members of the tool's annotations.
func (e *editor) setHints(hints []*document.Node) bool {
	field := e.fields["annotations"]
	literal := e.resolve(field)
	isLiteral := literal.Is(syntax.Object) ||
		literal.Is(syntax.Call) && (literal.Word() == "ToolAnnotations" || literal.Word() == "dict")
	switch {
	case e.idiom == goOptions:
		return e.setOptions(hints)
	case field == nil:
		// Annotations that the declaration does not give are added by other code, which may overwrite these.
		return len(e.tool.Annotations.Members()) == 0 && e.addField("annotations", e.newAnnotations(hints))
	case field.Parent != e.site && field.Parent.Parent != e.holder:
		return false
	case field.Is(syntax.Name) && slices.Contains([]string{"None", "nil", "undefined"}, field.Text):
		e.replace(field, e.newAnnotations(hints))
		return true
	case !isLiteral:
		return false
	case literal.File == field.File && e.isSole(field):
		return !slices.ContainsFunc(hints, func(hint *document.Node) bool { return !e.setHint(literal, hint) })
	}
	return e.overrideShared(field, literal, hints)
}

// constantIn returns the literal in a value such as true, or in Go boolPtr(true) or &[]bool{true}[0]. Otherwise it
// returns nil.
func constantIn(value *syntax.Node) *syntax.Node {
	value = unwrap(value)
	if value != nil && value.File.Language == syntax.Go {
		if value.Is(syntax.Index) {
			value = value.Head
		}
		if value.Is(syntax.Call, syntax.List) && len(value.Items) == 1 {
			value = value.Items[0]
		}
	}
	if isBoolean(value) || value.Is(syntax.String) {
		return value
	}
	return nil
}

func (e *editor) setHint(literal *syntax.Node, hint *document.Node) bool {
	isSpread := func(item *syntax.Node) bool { return item.Is(syntax.Spread) }
	entry := e.entry(literal, hint.Key, loosely)
	if entry == nil || entry.Parent != literal {
		// Python refuses a keyword that is given twice.
		if literal.Is(syntax.Call) && slices.ContainsFunc(literal.Items, isSpread) {
			return false
		}
		s := e.speller()
		s.snake = slices.ContainsFunc(
			literal.Items,
			func(item *syntax.Node) bool { return strings.HasSuffix(item.Word(), "_hint") },
		)
		e.add(literal, spellEntry(literal, s.key(hint.Key), s.hint(hint)))
		return true
	}
	old := constantIn(entry.Value)
	if old == nil || slices.ContainsFunc(literal.Items[slices.Index(literal.Items, entry):], isSpread) {
		return false
	}
	e.replace(old, e.speller().value(hint))
	return true
}

// overrideShared leaves a constant that other tools use as it is, and gives this tool its own values.
func (e *editor) overrideShared(field, literal *syntax.Node, hints []*document.Node) bool {
	isComputed := func(item *syntax.Node) bool { return !item.Is(syntax.Pair) || constantIn(item.Value) == nil }
	isShorthand := field.Parent.Is(syntax.Pair) && field.Parent.Head.Start == field.Start
	s := e.speller()
	switch {
	case isShorthand:
		e.replace(field, "annotations: { ..."+field.Source()+", "+s.entries(hints)+" }")
	case s.language == syntax.TypeScript:
		e.replace(field, "{ ..."+field.Source()+", "+s.entries(hints)+" }")
	case slices.ContainsFunc(literal.Items, isComputed):
		return false
	case s.language == syntax.Go && (unwrap(field).Is(syntax.Member) || !isTopLevel(e.definer(unwrap(field)))):
		// A local variable or an import that lost its last use would not compile.
		return false
	default:
		e.replace(field, e.newAnnotations(withHints(e.tool.Annotations, hints)))
	}
	return true
}

func isTopLevel(n *syntax.Node) bool { return n != nil && n.Parent == n.File.Root }

// withHints returns the members of annotations once the hints are set.
func withHints(annotations *document.Node, hints []*document.Node) []*document.Node {
	all := document.NewObject()
	for _, member := range slices.Concat(annotations.Members(), hints) {
		if member.Key != "" {
			all.Set(member.Key, member.Clone())
		}
	}
	return all.Members()
}

// newAnnotations spells a whole value, and adds the import that it needs.
func (e *editor) newAnnotations(hints []*document.Node) string {
	s := e.speller()
	if s.needsImport {
		e.importAnnotations()
	}
	return s.annotations(hints)
}

// setOptions sets hints through mcp-go's options, of which the last one counts.
func (e *editor) setOptions(hints []*document.Node) bool {
	s := e.speller()
	for _, hint := range hints {
		option := e.lastOption(e.site, hintOption(hint.Key), "WithToolAnnotation")
		isOwn := option != nil && option.Parent == e.site
		// A release that sends no annotations by default is too old to have the options.
		hasOptions := e.tool.Annotations != nil || e.lastOption(e.site, "WithoutDefaultAnnotations") != nil
		switch {
		case !hasOptions || e.site.Items[len(e.site.Items)-1].Is(syntax.Spread):
			return false
		case isOwn && option.Word() == "WithToolAnnotation" && option.Item(0).Is(syntax.Object):
			if !e.setHint(option.Item(0), hint) {
				return false
			}
		case isOwn && option.Word() != "WithToolAnnotation":
			if constantIn(option.Item(0)) == nil {
				return false
			}
			e.replace(constantIn(option.Item(0)), s.value(hint))
		default:
			e.add(e.site, s.option(hint))
		}
	}
	return true
}
