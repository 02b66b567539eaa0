package restrict

import (
	"regexp"
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A Place is an object in a call's arguments. The items of an array are at the array's place.
type Place struct {
	rules *Rules
	// step is nil if no restriction names this place or one inside it.
	step *step
	key  string
	// isOpen says that "arguments" allows any key here.
	isOpen bool
}

// Top returns the place of the arguments as a whole.
func (r *Rules) Top() Place { return r.top }

func (p Place) named(key string) *step {
	if p.step == nil {
		return nil
	}
	return p.step.children[key]
}

// Child returns the place inside a key, and whether the model may give that key here.
func (p Place) Child(key string) (_ Place, isAllowed bool) {
	named := p.named(key)
	child := Place{rules: p.rules, step: named, key: key, isOpen: p.isOpen || named != nil && named.isListed}
	if named != nil && named.holdsFilled {
		return child, true
	}
	return child, !p.Fills(key) && !p.IsTwin(key) && (p.isOpen || named != nil)
}

// Allows reports whether the model may give a key here.
func (p Place) Allows(key string) bool {
	_, isAllowed := p.Child(key)
	return isAllowed
}

// Fills reports whether the guard fills a key in here.
func (p Place) Fills(key string) bool {
	named := p.named(key)
	return named != nil && named.isFilled
}

// IsTwin reports whether a server might take a key for one that the guard fills in. Listing a twin under "arguments"
// allows it, unless it stands right beside the original.
func (p Place) IsTwin(key string) bool {
	if p.step != nil {
		for name, sibling := range p.step.children {
			if (sibling.isFilled || sibling.holdsFilled) && name != key && policy.Respells(key, name) {
				return true
			}
		}
	}
	named := p.named(key)
	return p.rules.twins.Has(p.key, key) && (named == nil || !named.isListed)
}

// IsOpen reports whether keys that no restriction names are allowed here.
func (p Place) IsOpen() bool { return p.isOpen }

// IsSpecial reports whether a key would be judged otherwise here than in an object that no restriction names.
func (p Place) IsSpecial(keys []string) bool {
	ordinary := Place{rules: p.rules, isOpen: true}
	isOnAPath := p.step != nil && len(p.step.children) > 0
	return isOnAPath ||
		slices.ContainsFunc(keys, func(key string) bool { return p.Allows(key) != ordinary.Allows(key) })
}

// Refused returns the first part of a value that the model may not give here and what is wrong with it, or nil.
func (p Place) Refused(value *document.Node) (_ *document.Node, problem string) {
	if p.isOpen && p.step == nil && len(p.rules.twins) == 0 {
		return nil, ""
	}
	// Anything but an object would escape what is to be filled in or kept out of it.
	needsObject := p.step != nil && (p.step.holdsFilled || !p.isOpen)
	isDeclaredList := needsObject && p.step.takesList && value.Is(document.Array)
	if needsObject && !isDeclaredList && !value.Is(document.Object) && !value.Is(document.Null) {
		return value, "must be an object"
	}
	for _, part := range value.Children() {
		place, isAllowed := p, true
		if value.Is(document.Object) {
			place, isAllowed = p.Child(part.Key)
		}
		if !isAllowed {
			return part, "is not allowed here"
		}
		if refused, problem := place.Refused(part); refused != nil {
			return refused, problem
		}
	}
	return nil, ""
}

// plainInteger has one spelling for each number, so that the users "7" and "007" are never taken for one.
var plainInteger = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`) })

// Set fills the parameter in, and returns the nodes that it added. In an array it is filled into each item. An object
// on the way is made if the call lacks it, so that a filter cannot be shed by leaving it out.
func (f *Filled) Set(arguments *document.Node, text string) []*document.Node {
	value := document.NewString(text)
	takesNoString := func(types []string) bool { return len(types) > 0 && !slices.Contains(types, "string") }
	if slices.ContainsFunc(f.Types, takesNoString) && plainInteger().MatchString(text) {
		value, _ = document.ParseValue("number.json", []byte(text)) // It has just been matched.
	}
	return setIn(arguments, f.steps, value)
}

func setIn(container *document.Node, steps []*step, value *document.Node) (added []*document.Node) {
	for _, item := range container.Elements() {
		added = append(added, setIn(item, steps, value)...)
	}
	if !container.Is(document.Object) {
		return added
	}
	next := steps[0]
	if len(steps) == 1 {
		own := value.Clone()
		container.Set(next.name, own)
		return []*document.Node{own}
	}
	given := container.Get(next.name)
	if (given == nil || given.Is(document.Null)) && next.takesObject {
		container.Set(next.name, document.NewObject())
	}
	return setIn(container.Get(next.name), steps[1:], value)
}
