package prose

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Hidden is what a text holds that a person reading it does not see.
type Hidden struct {
	// Runes holds each kind of character once, and Count says how many there are in all.
	Runes []rune
	Count int
	// Spelled is what tag characters among them spell.
	Spelled string
	// Deceives says that they can carry a message or change how the rest is shown, and so are no slip of copying.
	Deceives bool
}

const (
	firstTag, lastTag  = 0xE0000, 0xE007F
	blackFlag          = 0x1F3F4
	nonJoiner, joiner  = 0x200C, 0x200D
	mostKindsOfHidden  = 8
	shortestHiddenCode = 8
)

// FindHidden returns the invisible characters of a text. It passes over those that emoji and some scripts are written
// with.
func FindHidden(text string) Hidden {
	if !mayHide(text) {
		return Hidden{}
	}
	return findHidden(text)
}

func findHidden(text string) Hidden {
	var h Hidden
	var spelled strings.Builder
	previous, run := ' ', 0
	for at := 0; at < len(text); {
		r, width := utf8.DecodeRuneInString(text[at:])
		at += width
		if r == blackFlag {
			at += flagTags(text[at:])
		}
		if !isInvisible(r) || isNeeded(previous, r, text[at:]) {
			previous, run = r, 0
			continue
		}
		h.Count++
		if !slices.Contains(h.Runes, r) && len(h.Runes) < mostKindsOfHidden {
			h.Runes = append(h.Runes, r)
		}
		if firstTag+' ' <= r && r < lastTag {
			spelled.WriteRune(r - firstTag)
		}
		previous, run = r, run+1
		isEscapeOrOverride := r == 0x1B || r == 0x202D || r == 0x202E
		isTag := firstTag <= r && r <= lastTag
		h.Deceives = h.Deceives || run >= shortestHiddenCode || isEscapeOrOverride || isTag
	}
	h.Spelled = spelled.String()
	return h
}

// mayHide looks only at the first bytes of characters, so that plain English and Chinese are not decoded.
func mayHide(text string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	// Eight bytes are printable ASCII if none of them is changed in its top bit by adding 1 or taking away a space.
	for ; len(text) >= 8; text = text[8:] {
		eight := binary.LittleEndian.Uint64([]byte(text[:8]))
		if (eight|(eight+ones)|(eight-' '*ones))&highs != 0 {
			break
		}
	}
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c-' ' < 0x7F-' ', c == '\n':
		case 0xE4 <= c && c <= 0xE9:
			i += 2
		case 0x80 <= c && c < 0xC2:
		case c == 0xE2 && i+2 < len(text) && text[i+1] == 0x80 && 0x90 <= text[i+2] && text[i+2] <= 0xA7:
			// Dashes and curly quotes.
		case c == 0xE3 && i+1 < len(text) && text[i+1] != 0x85, c == 0xEF && i+1 < len(text) && text[i+1] == 0xBC:
		default:
			return true
		}
	}
	return false
}

func isInvisible(r rune) bool {
	switch {
	case r == '\n' || r == '\t' || r == '\r' || ' ' <= r && r < 0x7F || 0x4E00 <= r && r <= 0x9FFF:
		return false
	case r == 0x115F || r == 0x1160 || r == 0x3164 || r == 0xFFA0 || r == 0x034F:
		return true
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

func isBlankRune(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

// isNeeded reports whether r has a use between its neighbours.
func isNeeded(previous, r rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.Is(unicode.Variation_Selector, r):
		// One picks a form of the character before it. Only a run of them can hold anything.
		return !isInvisible(previous) && (r == 0xFE0F || r == 0xFE0E || previous > unicode.MaxASCII)
	case r == joiner && (unicode.In(previous, unicode.So, unicode.Sk) || previous == 0xFE0F) &&
		next > unicode.MaxLatin1 && !isInvisible(next):
		return true
	case r == joiner || r == nonJoiner || r == 0x200B:
		return usesJoiners(previous) &&
			(r != 0x200B || unicode.In(previous, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
	case r == 0x200E || r == 0x200F || r == 0x061C || 0x2066 <= r && r <= 0x2069:
		return isRightToLeft(previous) || isRightToLeft(next) ||
			strings.ContainsFunc(rest[:min(len(rest), 80)], isRightToLeft)
	}
	return false
}

func usesJoiners(r rune) bool {
	return 0x0600 <= r && r <= 0x109F || unicode.In(r, unicode.Khmer, unicode.Mongolian)
}

func isRightToLeft(r rune) bool { return 0x0590 <= r && r <= 0x08FF && r != 0x061C }

// flagTags returns the bytes of the few tags that make a black flag a region's, such as Scotland's, or 0.
func flagTags(text string) int {
	const longestRegion = 7
	count := 0
	for at, r := range text {
		switch {
		case r == lastTag && count > 0:
			return at + utf8.RuneLen(r)
		case r < firstTag+'0' || r > firstTag+'z' || count == longestRegion:
			return 0
		}
		count++
	}
	return 0
}
