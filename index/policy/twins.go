package policy

import (
	"slices"
	"strings"
	"unicode"
)

// Twins recognises the keys that a server might take for a bound parameter, at any depth of a call's arguments.
// For shop_id those are filter.shop_id, lines[0].shopId and shop.id.
type Twins []string

// TwinsOf returns the twins of the bound parameters at these paths.
func TwinsOf(paths []string) Twins {
	var twins Twins
	for _, path := range paths {
		parent, name := splitLast(path)
		// The "id" of owner.id says nothing without its parent, while the "shop_id" of filter.shop_id does.
		if isOneWord(name) {
			name = parent + name
		}
		if wanted := letters(name); wanted != "" {
			twins = append(twins, wanted)
		}
	}
	return twins
}

// Has reports whether a key is a twin. parent is the key of the object that holds it, or "" at the top.
func (t Twins) Has(parent, key string) bool {
	if len(t) == 0 {
		return false
	}
	// Query parsers read filter[shop_id], filter.shop_id and filter__shop_id as nested keys.
	isSeparator := func(r rune) bool { return strings.ContainsRune(".[]\x00", r) }
	previous := letters(parent)
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(key, "__", "."), isSeparator) {
		name := letters(part)
		if name != "" && (slices.Contains(t, name) || slices.Contains(t, previous+name)) {
			return true
		}
		previous = name
	}
	return slices.Contains(t, letters(key))
}

// splitLast returns the last two steps of a path.
func splitLast(path string) (parent, name string) {
	steps := strings.Split("."+path, ".")
	return steps[len(steps)-2], steps[len(steps)-1]
}

func isOneWord(name string) bool {
	inner := strings.TrimLeftFunc(strings.Trim(name, "_"), unicode.IsUpper)
	return !strings.ContainsFunc(inner, func(r rune) bool { return r == '_' || r == '-' || unicode.IsUpper(r) })
}
