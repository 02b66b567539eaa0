package syntax

import (
	"errors"
	"strconv"
	"strings"
)

var errUnclosed = errors.New("a string does not end")

// quoted reads a string from its opening quote. prefix is Python's, such as r or f.
func (l *lexer) quoted(prefix string) (Kind, string, error) {
	quote := l.text[l.at : l.at+1]
	triple := strings.Repeat(quote, 3)
	if l.language == Python && strings.HasPrefix(l.text[l.at:], triple) {
		quote = triple
	}
	l.at += len(quote)
	formatted, start, firstHole := strings.ContainsAny(prefix, "ft"), l.at, -1
	for !strings.HasPrefix(l.text[l.at:], quote) {
		rest := l.text[l.at:]
		switch {
		case rest == "", rest[0] == '\n' && len(quote) == 1 && quote != "`":
			return Other, "", errUnclosed
		case strings.HasPrefix(rest, "\\\r\n"):
			l.at += 3
		case rest[0] == '\\' && len(rest) > 1 && (!formatted || rest[1] != '{'),
			formatted && strings.HasPrefix(rest, "{{"):
			l.at += 2
		case formatted && rest[0] == '{', quote == "`" && strings.HasPrefix(rest, "${"):
			if firstHole < 0 {
				firstHole = l.at
			}
			if err := l.skipHole(); err != nil {
				return Other, "", err
			}
		default:
			l.at++
		}
	}
	kind, value := String, l.text[start:l.at]
	l.at += len(quote)
	if firstHole >= 0 {
		kind, value = Template, l.text[start:firstHole]
	}
	if !strings.Contains(prefix, "r") {
		value = unescape(value)
	}
	return kind, value, nil
}

func (l *lexer) skipHole() error {
	l.holes++
	if l.holes > maxDepth {
		return errTooDeep
	}
	defer func() { l.holes-- }()
	l.at += strings.IndexByte(l.text[l.at:], '{') + 1
	if l.language != Python {
		_, err := l.tokens()
		return err
	}
	// A format such as {n:#x} is not code, so only braces and strings count.
	for depth := 1; depth > 0; {
		if l.at == len(l.text) {
			return errUnclosed
		}
		switch l.text[l.at] {
		case '"', '\'':
			if _, _, err := l.quoted(""); err != nil {
				return err
			}
			continue
		case '{':
			depth++
		case '}':
			depth--
		}
		l.at++
	}
	return nil
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var value strings.Builder
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		value.WriteString(plain)
		if !escaped {
			return value.String()
		}
		if r, _, tail, err := strconv.UnquoteChar(text[len(plain):], 0); err == nil {
			value.WriteRune(r)
			rest = tail
		} else {
			rest = strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
		}
		text = rest
	}
}
