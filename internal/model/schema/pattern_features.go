package schema

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// PatternFeatures holds, for each feature that not every engine has, the first text in a pattern that uses it.
type PatternFeatures struct {
	Lookaround, Backreference, WordBoundary, UnicodeProperty, Nul string
	// Foreign is syntax of other languages, such as (?i) and \Z, that JavaScript refuses or reads otherwise.
	Foreign string
	// Loose is what JavaScript refuses under the u flag, with which validators compile patterns: \: or a lone brace.
	Loose string
	// JavaScriptOnly is what the engines of Rust or Go refuse, besides lookaround and backreferences.
	JavaScriptOnly string
}

// mostRepeats is the largest count that Go's engine takes in {n,m}.
const mostRepeats = 1000

// FeaturesOf scans a pattern, minding escapes and character classes.
func FeaturesOf(source string) PatternFeatures {
	var f PatternFeatures
	for rest := source; rest != ""; {
		width := 1
		switch {
		case rest[0] == '\\':
			width = f.noteEscape(rest, false)
		case rest[0] == '[':
			width = f.noteClass(rest)
		case strings.HasPrefix(rest, "(?"):
			f.noteGroup(rest)
			width = 2
		case strings.IndexByte("*+?{", rest[0]) >= 0:
			width = f.noteQuantifier(rest)
		case rest[0] == '}' || rest[0] == ']':
			keepFirst(&f.Loose, "a lone "+rest[:1])
		}
		rest = rest[width:]
	}
	return f
}

// noteEscape returns the width of the escape that opens rest.
func (f *PatternFeatures) noteEscape(rest string, inClass bool) int {
	letter, size := utf8.DecodeRuneInString(rest[1:])
	escape, after := rest[:1+size], rest[1+size:]
	switch end := strings.IndexByte(after[:min(len(after), 64)], '}'); {
	case size == 0:
	case strings.ContainsRune("pPu", letter) && strings.HasPrefix(after, "{") && end > 0:
		if letter != 'u' {
			keepFirst(&f.UnicodeProperty, escape+"{…}")
			if isForeignProperty(after[1:end]) {
				keepFirst(&f.Loose, escape+after[:end+1])
			}
		}
		return len(escape) + end + 1
	case letter == '0' && !opensWith(after, 1, digits):
		keepFirst(&f.Nul, escape)
	case letter == 'c' && after != "" && 'a' <= after[0]|' ' && after[0]|' ' <= 'z':
		keepFirst(&f.JavaScriptOnly, escape+after[:1])
	case letter == 'x' && opensWith(after, 2, hexDigits), letter == 'u' && opensWith(after, 4, hexDigits):
	case strings.ContainsRune(`^$\.*+?()[]{}|/dDsSwWfnrtv`, letter), inClass && (letter == '-' || letter == 'b'):
	case inClass:
		keepFirst(&f.Loose, escape)
	case letter == 'b', letter == 'B':
		keepFirst(&f.WordBoundary, escape)
	case '1' <= letter && letter <= '9', strings.HasPrefix(rest, `\k<`):
		keepFirst(&f.Backreference, escape)
	case letter == 'A', letter == 'Z', letter == 'z':
		keepFirst(&f.Foreign, escape)
	default:
		keepFirst(&f.Loose, escape)
	}
	return len(escape)
}

// isForeignProperty knows the names that other engines take in \p{…}: a script without "Script=", and Java's classes.
func isForeignProperty(name string) bool {
	return unicode.Scripts[name] != nil ||
		slices.Contains([]string{"Alnum", "Digit", "Punct", "Print", "Graph", "Blank", "XDigit"}, name)
}

const digits, hexDigits = "0123456789", "0123456789abcdefABCDEF"

func opensWith(text string, count int, characters string) bool {
	return len(text) >= count && strings.Trim(text[:count], characters) == ""
}

// noteClass returns the width of the character class that opens rest.
func (f *PatternFeatures) noteClass(rest string) int {
	start := len(rest) - len(strings.TrimPrefix(rest[1:], "^"))
	// A range cannot end in a set such as \w. afterAtom says that a hyphen here would make a range.
	afterAtom, afterSet, inRange := false, false, false
	for i := start; i < len(rest); {
		_, width := utf8.DecodeRuneInString(rest[i:])
		isSet := false
		switch here := rest[i:]; {
		case here[0] == ']':
			if i == start {
				keepFirst(&f.JavaScriptOnly, rest[:i+1])
			}
			return i + 1
		case here[0] == '-' && afterAtom && !strings.HasPrefix(here, "-]"):
			afterAtom, inRange = false, true
			i++
			continue
		case strings.HasPrefix(here, "[:") && strings.Contains(here[:min(len(here), len("[:xdigit:]"))], ":]"):
			keepFirst(&f.Loose, here[:strings.Index(here, ":]")+2])
		case here[0] == '[':
			keepFirst(&f.JavaScriptOnly, "a bare [ inside a class")
		case here[0] == '\\':
			width, isSet = f.noteEscape(here, true), opensWith(here[1:], 1, "dDsSwWpP")
		}
		if inRange && (isSet || afterSet) {
			keepFirst(&f.Loose, `a hyphen beside a set such as \w`)
		}
		afterAtom, afterSet, inRange = !inRange, isSet, false
		i += width
	}
	return len(rest)
}

// noteQuantifier returns the width of the quantifier that opens rest.
func (f *PatternFeatures) noteQuantifier(rest string) int {
	width := 1
	if rest[0] == '{' {
		counts, _, closed := strings.Cut(rest[1:min(len(rest), 32)], "}")
		least, most, _ := strings.Cut(counts, ",")
		if !closed || least == "" || strings.Trim(least+most, digits) != "" {
			keepFirst(&f.Loose, "a lone {")
			return 1
		}
		width += len(counts) + 1
		low, _ := strconv.Atoi(least)
		if high, _ := strconv.Atoi(most); max(low, high) > mostRepeats {
			keepFirst(&f.JavaScriptOnly, rest[:width])
		}
	}
	if strings.HasPrefix(rest[width:], "+") {
		keepFirst(&f.Loose, rest[:width+1])
	}
	return width
}

func (f *PatternFeatures) noteGroup(rest string) {
	for _, opening := range [...]string{"(?=", "(?!", "(?<=", "(?<!"} {
		if strings.HasPrefix(rest, opening) {
			keepFirst(&f.Lookaround, opening)
		}
	}
	if after := strings.TrimLeft(rest[2:], "imsx"); len(after) < len(rest)-2 && strings.HasPrefix(after, ")") {
		keepFirst(&f.Foreign, rest[:len(rest)-len(after)+1])
	} else if strings.HasPrefix(rest, "(?P") || strings.HasPrefix(rest, "(?>") {
		keepFirst(&f.Foreign, rest[:3])
	} else if strings.HasPrefix(rest, "(?#") || len(after) < len(rest)-2 && strings.HasPrefix(after, ":") {
		keepFirst(&f.Loose, rest[:3])
	}
}

func keepFirst(kept *string, text string) {
	if *kept == "" {
		*kept = text
	}
}
