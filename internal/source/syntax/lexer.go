package syntax

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token's kind is Name, Number, String, Template or, for punctuation, Other.
type token struct {
	kind       Kind
	text       string
	start, end int
	// first says that the token starts a line: in Python, a logical one.
	first bool
	// partner is the index of the bracket that closes this one.
	partner int
}

func (t *token) is(text string) bool { return t.text == text && (t.kind == Other || t.kind == Name) }

func (t *token) opens() bool { return t.is("(") || t.is("[") || t.is("{") }

func (t *token) closes() bool { return t.is(")") || t.is("]") || t.is("}") }

// endsOperand reports whether an operator, and not another operand, would come next.
func (t *token) endsOperand() bool {
	return t.closes() || t.kind != Other && (t.kind != Name || !isOperatorWord(t.text))
}

func isOperatorWord(word string) bool {
	return slices.Contains(
		[]string{"return", "typeof", "case", "in", "instanceof", "await", "new", "yield", "throw"},
		word,
	)
}

// A lexer reads Python or TypeScript.
type lexer struct {
	text     string
	language Language
	at       int
	// holes counts the strings that the lexer is inside.
	holes int
}

var errBrackets = errors.New("the brackets do not match")

func lex(text string, language Language) ([]token, error) {
	return (&lexer{text: text, language: language}).tokens()
}

// tokens reads to the end of the text or, inside a template, past the brace that ends the hole.
func (l *lexer) tokens() (tokens []token, err error) {
	var open []int
	for {
		first := l.skipSpace() || len(tokens) == 0
		if l.at == len(l.text) {
			break
		}
		t := token{start: l.at, first: first && (l.language != Python || len(open) == 0)}
		t.kind, t.text, err = l.token(len(tokens) > 0 && tokens[len(tokens)-1].endsOperand())
		if err != nil {
			return nil, err
		}
		t.end = l.at
		last := len(open) - 1
		switch {
		case t.opens():
			open = append(open, len(tokens))
		case t.is("}") && last < 0 && l.holes > 0:
			return tokens, nil
		case t.closes() && (last < 0 || !slices.Contains([]string{"()", "[]", "{}"}, tokens[open[last]].text+t.text)):
			return nil, errBrackets
		case t.closes():
			tokens[open[last]].partner = len(tokens)
			open = open[:last]
		}
		tokens = append(tokens, t)
	}
	if len(open) > 0 || l.holes > 0 {
		return nil, errBrackets
	}
	return tokens, nil
}

// skipSpace also skips comments, and reports whether it passed the end of a line.
func (l *lexer) skipSpace() (newline bool) {
	for l.at < len(l.text) {
		rest, python := l.text[l.at:], l.language == Python
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case unicode.IsSpace(r):
			newline = newline || r == '\n'
		case python && r == '\\',
			python && r == '#',
			!python && (strings.HasPrefix(rest, "//") || l.at == 0 && strings.HasPrefix(rest, "#!")):
			line, _, more := strings.Cut(rest, "\n")
			size = len(line)
			if r == '\\' && more {
				size++
			}
		case !python && strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest[2:], "*/")
			size = min(len(comment)+4, len(rest))
			newline = newline || strings.Contains(comment, "\n")
		default:
			return newline
		}
		l.at += size
	}
	return newline
}

func inName(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

func (l *lexer) token(afterOperand bool) (Kind, string, error) {
	rest := l.text[l.at:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, inName))]
	isPrefix := word == "" ||
		l.language == Python && len(word) <= 2 && strings.Trim(word, "rRbBuUfFtT") == "" && word != "if"
	var size int
	kind := Other
	after := rest[len(word):]
	switch {
	case word == "" && l.isJSXPunctuation():
		size = 1
	case isPrefix && after != "" && (after[0] == '"' || after[0] == '\'' || after[0] == '`' && l.language != Python):
		l.at += len(word)
		return l.quoted(strings.ToLower(word))
	case word != "" && '0' <= word[0] && word[0] <= '9':
		kind, size = Number, len(
			rest,
		)-len(
			strings.TrimLeftFunc(rest, func(r rune) bool { return inName(r) || r == '.' }),
		)
	case word != "":
		kind, size = Name, len(word)
	case rest[0] == '/' && l.language != Python && !afterOperand:
		size = max(regexpLength(rest), 1)
		if size > 1 {
			// Nothing is asked of a pattern but its place.
			kind = Number
		}
	default:
		size = punctuationLength(rest)
	}
	l.at += size
	return kind, rest[:size], nil
}

// isJSXPunctuation recognises two things that only JSX has: an apostrophe inside a word, and the slash of a closing
// tag.
func (l *lexer) isJSXPunctuation() bool {
	if l.language != TypeScript {
		return false
	}
	before := l.text[:l.at]
	switch l.text[l.at] {
	case '/':
		return strings.HasSuffix(before, "<")
	case '\'':
		word := before[len(strings.TrimRightFunc(before, inName)):]
		mayPrecedeString := []string{"", "from", "import", "else", "do", "of", "void", "delete", "default", "as"}
		return !isOperatorWord(word) && !slices.Contains(mayPrecedeString, word)
	}
	return false
}

func punctuationLength(text string) int {
	operators := [...]string{
		"...", "===", "!==", "=>", "->", "==", "!=", "<=", "**", "?.", "??", "||", "&&", ":=", "+=",
	}
	for _, long := range operators {
		if strings.HasPrefix(text, long) {
			return len(long)
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

// regexpLength returns 0 if no regular expression starts the text.
func regexpLength(text string) int {
	const longest = 8 << 10
	inClass := false
	for i := 1; i < min(len(text), longest) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = text[i] == '['
		case '/':
			if !inClass {
				return len(text) - len(strings.TrimLeftFunc(text[i+1:], inName))
			}
		}
	}
	return 0
}
