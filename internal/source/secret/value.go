package secret

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"
)

// From these lengths on, a credential and any random value cannot be part of another word by chance.
const (
	shortestUnmistakable = 12
	shortestGenerated    = 16
)

// A value is one secret, in every spelling that URLs and JSON give it.
type value struct {
	text string
	// anchor is a part that no spelling changes, and is far quicker to look for than the pattern.
	anchor  string
	pattern func() *regexp.Regexp
	// isUnmistakable says that it is a secret even inside a longer word.
	isUnmistakable bool
}

func isNeverEscaped(r rune) bool {
	return r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

func newValue(text string, isUnmistakable bool) *value {
	v := &value{text: text, isUnmistakable: isUnmistakable}
	v.pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(spellings(text)) })
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isNeverEscaped(r) }) {
		if len(run) > len(v.anchor) {
			v.anchor = run
		}
	}
	return v
}

// spellings returns a pattern for the text with any of its characters escaped as in a URL or in JSON.
func spellings(text string) string {
	var pattern strings.Builder
	for _, r := range text {
		if isNeverEscaped(r) {
			pattern.WriteRune(r)
			continue
		}
		var percent, escape string
		for _, b := range []byte(string(r)) {
			percent += fmt.Sprintf("%%(?:25)?%02x", b)
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escape += fmt.Sprintf(`\\+u%04x`, unit)
		}
		plain := regexp.QuoteMeta(string(r))
		switch r {
		case ' ':
			plain = "[ +]"
		case '"', '/', '\\', '\'':
			plain = `\\*` + plain
		}
		fmt.Fprintf(&pattern, "(?:(?i:%s|%s)|%s)", percent, escape, plain)
	}
	return pattern.String()
}
