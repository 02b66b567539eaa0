package tokencount

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// entryStart matches the start of "order_id (str): The number", as docstrings, JSDoc and Markdown lists write it.
// A name in quotes is part of an example.
var entryStart = sync.OnceValue(func() *regexp.Regexp {
	const bullet, quote, kind = `(?:[-*•] +|[:@]param +)?`, "[`*]*", `(?: *[(（][^)）]*[)）])?`
	return regexp.MustCompile(`^` + bullet + quote + `([\w.]+)` + quote + kind + `(?: *[:：]| +[-–—] )`)
})

// withoutParameterDocs cuts out of the description each entry for a parameter whose schema says the same.
func withoutParameterDocs(d Definition) Definition {
	text := d.Description.Str()
	properties := d.InputSchema.Get("properties")
	isDescribed := func(parameter *document.Node) bool { return parameter.HasAny("description") }
	if !strings.Contains(text, "\n") || !slices.ContainsFunc(properties.Members(), isDescribed) {
		return d
	}
	lines := strings.Split(text, "\n")
	docs := parameterDocs{properties.ByKey(), map[string]map[string]bool{}}
	var kept []string
	for rest := lines; len(rest) > 0; {
		length, repeated := docs.entry(rest)
		if !repeated {
			kept = append(kept, rest[:length]...)
		}
		rest = rest[length:]
		listIsGone := repeated && (len(rest) == 0 || strings.TrimSpace(rest[0]) == "")
		last := len(kept) - 1
		if listIsGone && last >= 0 && isParametersHeading(kept[last]) {
			kept = kept[:last]
		}
	}
	if rest := strings.TrimSpace(strings.Join(kept, "\n")); len(kept) < len(lines) && rest != "" {
		d.Description = document.NewString(rest)
	}
	return d
}

type parameterDocs struct {
	parameters map[string]*document.Node
	// words holds those of each parameter's description, once they have been needed.
	words map[string]map[string]bool
}

// entry returns how many of the first lines make one parameter's entry, or else 1, and whether its schema says the
// same.
func (p parameterDocs) entry(lines []string) (length int, repeated bool) {
	const longestStart = 120
	first := strings.TrimSpace(lines[0])
	start := entryStart().FindStringSubmatch(first[:min(len(first), longestStart)])
	if start == nil || !p.parameters[start[1]].HasAny("description") {
		return 1, false
	}
	length, depth := 1, indent(lines[0])
	for length < len(lines) && strings.TrimSpace(lines[length]) != "" && indent(lines[length]) > depth {
		length++
	}
	return length, p.covers(start[1], first[len(start[0]):]+" "+strings.Join(lines[1:length], " "))
}

// covers reports whether a parameter's description has four in five of an entry's words.
func (p parameterDocs) covers(name, entry string) bool {
	if p.words[name] == nil {
		p.words[name] = map[string]bool{}
		for _, word := range wordsOf(p.parameters[name].Get("description").Str()) {
			p.words[name][word] = true
		}
	}
	words := wordsOf(entry)
	count := len(words)
	missing := len(slices.DeleteFunc(words, func(word string) bool { return p.words[name][word] }))
	return count > 0 && 5*missing <= count
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func isParametersHeading(line string) bool {
	headings := []string{"args", "arguments", "parameters", "params", "参数"}
	return slices.Contains(headings, strings.ToLower(strings.Trim(line, " \t\r#*:：")))
}

// wordsOf takes each Chinese character as a word.
func wordsOf(text string) []string {
	var spaced strings.Builder
	for _, r := range text {
		switch {
		case r > unicode.MaxASCII && unicode.Is(unicode.Han, r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			spaced.WriteRune(unicode.ToLower(r))
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}
