package schema

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/dlclark/regexp2/v2"
)

const (
	// patternTimeout is the time for one match, and patternBudget that for all the matches of one value.
	patternTimeout = 250 * time.Millisecond
	patternBudget  = time.Second
	// Longer patterns are refused, as compiling takes more than linear time. Real ones reach a few thousand bytes.
	maxPatternBytes = 64 << 10
	// mostLinearSteps bounds the pattern's length times the text's for Go's engine, which cannot be interrupted.
	mostLinearSteps = 1 << 20
)

// differsInGo finds what Go's engine may read otherwise than JavaScript's: most escapes, flags and odd classes.
var differsInGo = lazyPattern(`\\[^dDwWsSbBnrt[:punct:]]|\(\?[^:]|\[:|\[\^?\]`)

// A pattern is a JavaScript regular expression. It is safe for concurrent use.
type pattern struct {
	backtracking *regexp2.Regexp
	// linear returns the same pattern for Go's engine, which no text can slow down, or nil if it has none.
	linear func() *regexp.Regexp
}

func compilePattern(source string) (_ *pattern, err error) {
	defer recoverAsError(&err)
	if len(source) > maxPatternBytes {
		return nil, fmt.Errorf("longer than %d bytes", maxPatternBytes)
	}
	compiled, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		// Without the u flag, ECMAScript allows more escapes, such as \_.
		compiled, err = regexp2.Compile(source, regexp2.ECMAScript)
	}
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = patternTimeout
	linear := sync.OnceValue(func() *regexp.Regexp {
		if differsInGo().MatchString(source) {
			return nil
		}
		same, _ := regexp.Compile(source) // What Go cannot compile is left to the other engine.
		return same
	})
	return &pattern{compiled, linear}, nil
}

// match fails if the time for a match runs out.
func (p *pattern) match(text string) (bool, error) {
	isShort := len(p.String())*len(text) <= mostLinearSteps
	if isShort && p.linear() != nil && !strings.ContainsFunc(text, isSpaceOnlyInJavaScript) {
		return p.linear().MatchString(text), nil
	}
	return p.backtracking.MatchString(text)
}

// isSpaceOnlyInJavaScript is true of the characters on which the two engines' \s or . disagree.
func isSpaceOnlyInJavaScript(r rune) bool {
	return r == '\r' || r == '\v' || r == '\uFEFF' || r > unicode.MaxASCII && unicode.IsSpace(r)
}

func (p *pattern) String() string { return p.backtracking.String() }

// MatchString is for the library, which matches only the meta-schemas' own simple patterns.
func (p *pattern) MatchString(text string) bool {
	matched, err := p.match(text)
	return matched && err == nil
}

// knownPatterns holds a compiledPattern by source, as generated catalogs repeat a few patterns hundreds of times.
var knownPatterns sync.Map

type compiledPattern struct {
	pattern *pattern
	// fault says why there is no pattern.
	fault string
}

// patternOf compiles a pattern that stands in a schema.
func patternOf(source string) compiledPattern {
	if known, ok := knownPatterns.Load(source); ok {
		return known.(compiledPattern)
	}
	source = strings.Clone(source)
	compiled, err := compilePattern(source)
	known := compiledPattern{pattern: compiled}
	if err != nil {
		known.fault, _, _ = strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
	}
	knownPatterns.Store(source, known)
	return known
}

// patternFault says why a pattern does not compile, or returns "".
func patternFault(source string) string { return patternOf(source).fault }
