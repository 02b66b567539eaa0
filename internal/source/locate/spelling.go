package locate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// strength says how surely a spelling of a name defines the tool, where others may only dispatch on it or mention it.
type strength int

const (
	asWord strength = iota + 1
	asFunction
	asString
	asDecorated
	asDefinition
)

type spelling struct {
	name     string
	strength strength
	file     *document.File
	at       document.Range
}

// Bytes looked at on either side of a spelling, which keeps the scan of a minified file linear.
const reach = 200

// scanFile returns each spelling of the names outside comments. file is nil if it is not text.
func scanFile(file *document.File, names map[string]bool) []spelling {
	if file == nil {
		return nil
	}
	var found []spelling
	text, start := file.Text, 0
	for line := range strings.Lines(text) {
		if !isComment(line) {
			scanLine(line, names, func(name string, offset int, quoted bool) {
				before := strings.ToLower(text[max(start+offset-reach, 0) : start+offset])
				end := start + offset + len(name)
				if quoted {
					end += len(`""`)
				}
				found = append(found, spelling{name, judge(before, quoted), file, file.Between(start+offset, end)})
			})
		}
		start += len(line)
	}
	return found
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return !strings.HasPrefix(line, "#[") &&
		slices.ContainsFunc([]string{"//", "#", "/*", "* "}, func(opening string) bool {
			return strings.HasPrefix(line, opening)
		})
}

func scanLine(line string, names map[string]bool, found func(name string, offset int, quoted bool)) {
	previous := ' '
	for offset, r := range line {
		rest := line[offset:min(offset+reach, len(line))]
		if isQuote(r) {
			if name, _, closed := strings.Cut(rest[1:], rest[:1]); closed && names[name] {
				found(name, offset, true)
			}
		} else if inName(r) && !inName(previous) && !isQuote(previous) {
			end := len(rest) - len(strings.TrimLeftFunc(rest, inName))
			if names[rest[:end]] {
				found(rest[:end], offset, false)
			}
		}
		previous = r
	}
}

func isQuote(r rune) bool { return r == '"' || r == '\'' || r == '`' }

func inName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' || r == '.'
}

// judge goes by the lower-case text before a spelling: name: "x", registerTool("x", or a function marked as a tool.
func judge(before string, quoted bool) strength {
	before = strings.TrimSpace(before)
	endsWith := func(text string, ends ...string) bool {
		return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(text, end) })
	}
	if !quoted {
		if !endsWith(before, "def", "fn", "func", "function") {
			return asWord
		}
		if isDecorated(before) {
			return asDecorated
		}
		return asFunction
	}
	head := strings.TrimRight(before[:max(len(before)-1, 0)], " \t\"'")
	if endsWith(before, ":", "=") && endsWith(head, "name") ||
		endsWith(before, "(") && endsWith(head, "tool") && !endsWith(head, "calltool", "call_tool") {
		return asDefinition
	}
	return asString
}

// isDecorated looks above a function for a tool's decorator, or for the end of one that takes several lines.
func isDecorated(before string) bool {
	lines := strings.Split(before, "\n")
	for _, line := range slices.Backward(lines[:len(lines)-1]) {
		line = strings.TrimSpace(line)
		if strings.IndexAny(line, "@#") != 0 {
			return line == ")" || line == ")]"
		}
		if strings.Contains(line, "tool") {
			return true
		}
	}
	return false
}
