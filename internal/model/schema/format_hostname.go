package schema

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/idna"
)

const (
	longestHostname = 253
	longestLabel    = 63
)

var (
	asciiLabel = lazyPattern(`^[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?$`)
	// otherDots are the full stops that also separate the labels of an international name.
	otherDots = strings.NewReplacer("\u3002", ".", "\uff0e", ".", "\uff61", ".")
	// labelProfile checks what IDNA says of one label, but for the rules of RFC 5892 that hasAllowedRunes adds.
	labelProfile = sync.OnceValue(func() *idna.Profile { return idna.New(idna.MapForLookup(), idna.BidiRule()) })
)

// isHostname accepts the names of RFC 1123, and international ones in Unicode or in Punycode.
func isHostname(text string) bool {
	if len(text) > 4*longestHostname {
		return false
	}
	var encoded, decoded []string
	isInternational := false
	for label := range strings.SplitSeq(otherDots.Replace(text), ".") {
		ascii, plain := label, "a"
		if !isASCII(label) || strings.HasPrefix(strings.ToLower(label), "xn--") {
			var ok bool
			ascii, plain, ok = spellLabel(label)
			if !ok {
				return false
			}
			isInternational = true
		} else if label != "" && unicode.IsDigit(rune(label[0])) {
			plain = "0"
		}
		if len(ascii) > longestLabel || !asciiLabel().MatchString(ascii) {
			return false
		}
		encoded, decoded = append(encoded, ascii), append(decoded, plain)
	}
	if isInternational {
		// Beside a label that runs from right to left, no other may start with a digit.
		if _, err := labelProfile().ToASCII(strings.Join(decoded, ".")); err != nil {
			return false
		}
	}
	return len(strings.Join(encoded, ".")) <= longestHostname
}

// spellLabel returns an international label in both of its spellings, if it is a valid one.
func spellLabel(label string) (ascii, plain string, ok bool) {
	plain, err := labelProfile().ToUnicode(label)
	if err != nil || !hasAllowedRunes([]rune(plain)) {
		return "", "", false
	}
	ascii, err = labelProfile().ToASCII(plain)
	isCanonical := !isASCII(label) || strings.EqualFold(ascii, label)
	return ascii, plain, err == nil && isCanonical
}

// hasAllowedRunes applies the exceptions and the contextual rules of RFC 5892.
func hasAllowedRunes(label []rune) bool {
	isCJK := func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Han) }
	for i, r := range label {
		var before, after rune
		if i > 0 {
			before = label[i-1]
		}
		if i+1 < len(label) {
			after = label[i+1]
		}
		var isAllowed bool
		switch r {
		case '\u00b7':
			isAllowed = before == 'l' && after == 'l'
		case '\u0375':
			isAllowed = unicode.Is(unicode.Greek, after)
		case '\u05f3', '\u05f4':
			isAllowed = unicode.Is(unicode.Hebrew, before)
		case '\u30fb':
			isAllowed = slices.ContainsFunc(label, isCJK)
		case '-', '\u06fd', '\u06fe', '\u0f0b', '\u3007', '\u200c', '\u200d':
			isAllowed = true
		case '\u0640', '\u07fa', '\u302e', '\u302f', '\u3031', '\u3032', '\u3033', '\u3034', '\u3035', '\u303b':
		default:
			isAllowed = unicode.In(r, unicode.Letter, unicode.Mn, unicode.Mc, unicode.Nd)
		}
		if !isAllowed {
			return false
		}
	}
	return true
}
