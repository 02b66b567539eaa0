package syntax

import (
	"go/scanner"
	gotoken "go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Token is a piece of a file that starts at a byte offset.
type Token struct {
	Start int
	Text  string
}

// Canonical returns the file's tokens without the choices that a formatter makes: spacing, comments, the kind of
// quotes, where a string is split, semicolons, trailing commas and parentheses that change nothing.
func (f *File) Canonical() []Token {
	if f.Language == Go {
		return canonicalGo(f.Text)
	}
	// The file has been parsed, so this cannot fail.
	tokens, _ := lex(f.Text, f.Language)
	c := canonicalizer{File: f, tokens: tokens, dropped: map[int]bool{}}
	for i := range tokens {
		c.add(i)
	}
	return c.out
}

func canonicalGo(text string) (tokens []Token) {
	var s scanner.Scanner
	s.Init(gotoken.NewFileSet().AddFile("", 1, len(text)), []byte(text), nil, 0)
	for {
		at, kind, literal := s.Scan()
		switch kind {
		case gotoken.EOF:
			return tokens
		case gotoken.SEMICOLON, gotoken.COMMA:
			continue
		case gotoken.STRING:
			literal, _ = strconv.Unquote(literal)
		}
		tokens = append(tokens, Token{offset(at), kind.String() + literal})
	}
}

type canonicalizer struct {
	*File
	tokens []token
	// dropped holds the indexes of the tokens that an earlier one has made needless.
	dropped map[int]bool
	// indents holds the widths of the Python blocks that are open.
	indents []int
	out     []Token
}

// at returns an empty token beyond either end.
func (c *canonicalizer) at(i int) *token {
	if i < 0 || i >= len(c.tokens) {
		return &token{first: true}
	}
	return &c.tokens[i]
}

func (c *canonicalizer) add(i int) {
	t := c.at(i)
	if c.Language == Python && t.first {
		c.out = append(c.out, Token{t.start, "depth " + strconv.Itoa(c.depthOf(t))})
	}
	text := c.Text[t.start:t.end]
	switch {
	case c.dropped[i], t.is(";"), t.is(",") && c.isIdleComma(i):
		return
	case t.is("(") && c.isIdleParenthesis(i):
		c.dropped[t.partner] = true
		return
	case t.kind == String && c.isKey(i):
		text = t.text
	case t.kind == String || t.kind == Template:
		text = `"` + c.joinedString(i)
	case t.kind == Number && text[0] != '/':
		text = strings.ToLower(text)
	}
	c.out = append(c.out, Token{t.start, text})
}

func (c *canonicalizer) depthOf(t *token) int {
	width := t.start - len(strings.TrimRight(c.Text[:t.start], " \t"))
	for len(c.indents) > 0 && c.indents[len(c.indents)-1] >= width {
		c.indents = c.indents[:len(c.indents)-1]
	}
	c.indents = append(c.indents, width)
	return len(c.indents)
}

func (c *canonicalizer) isIdleComma(i int) bool { return c.at(i + 1).closes() }

// isKey reports whether a string is the key in a TypeScript object, where quotes are optional.
func (c *canonicalizer) isKey(i int) bool {
	return c.Language == TypeScript && c.at(i+1).is(":") && (c.at(i-1).is("{") || c.at(i-1).is(","))
}

// isIdleParenthesis reports whether a pair of parentheses is round one operand or a whole expression, and is no call.
func (c *canonicalizer) isIdleParenthesis(i int) bool {
	before, closing := c.at(i-1), c.at(i).partner
	isKeyword := slices.ContainsFunc([]string{"if", "elif", "while", "in", "return", "assert", "async"}, before.is)
	if before.endsOperand() && !isKeyword {
		return false
	}
	parts := 0
	for inner := i + 1; inner < closing; inner = max(inner, c.at(inner).partner) + 1 {
		if c.at(inner).is(",") && (c.Language == Python || inner < closing-1) {
			return false
		}
		if !c.at(inner).is(",") {
			parts++
		}
	}
	after := c.at(closing + 1)
	startsExpression := isKeyword || before.opens() ||
		slices.ContainsFunc([]string{"=", ",", ":", "=>", "->"}, before.is)
	endsExpression := after.closes() || after.first && after.kind != Other ||
		slices.ContainsFunc([]string{",", ";", ":", "=", "@", ""}, after.is)
	return parts == 1 || parts > 0 && startsExpression && endsExpression
}

// joinedString returns the value of a string together with those that are added to it.
func (c *canonicalizer) joinedString(i int) string {
	isString := func(t *token) bool { return t.kind == String || t.kind == Template }
	var value strings.Builder
	value.WriteString(c.stringValue(c.at(i)))
	for last := i; ; {
		next := last + 1
		if c.at(next).is("+") {
			next++
		}
		isAdjacent := c.Language == Python && !c.at(next).first
		if !isString(c.at(next)) || next == last+1 && !isAdjacent || c.at(next+1).is(".") {
			break
		}
		c.dropped[last+1], c.dropped[next] = true, true
		value.WriteString(c.stringValue(c.at(next)))
		last = next
	}
	if c.Language == Python && c.at(i).first {
		// Formatters indent docstrings afresh.
		return strings.Join(strings.Fields(value.String()), " ")
	}
	return strings.ReplaceAll(value.String(), "\r\n", "\n")
}

var templateHole = regexp.MustCompile(`\{[^{}]*\}`)

func (c *canonicalizer) stringValue(t *token) string {
	if t.kind == String {
		return t.text
	}
	text := strings.Trim(strings.TrimLeftFunc(c.Text[t.start:t.end], inName), "\"'`")
	text = templateHole.ReplaceAllStringFunc(text, func(hole string) string {
		hole = strings.Join(strings.Fields(hole), "")
		return strings.NewReplacer("'", `"`, ",)", ")").Replace(hole)
	})
	return "template " + unescape(text)
}

var dottedName = regexp.MustCompile(`[\pL_$][\pL\d_$]*(?:\.[\pL_$][\pL\d_$]*)*`)

// HoleNames returns the names and members that the holes of a Template may use. They are not part of the tree.
func (n *Node) HoleNames() (names []*Node) {
	text := n.Source()
	depth, start := 0, 0
	for i := range len(text) {
		switch {
		case text[i] == '{':
			if depth == 0 {
				start = i
			}
			depth++
		case text[i] == '}' && depth > 0:
			depth--
			if depth == 0 {
				for _, dotted := range dottedName.FindAllString(text[start:i], -1) {
					names = append(names, n.nameOf(dotted))
				}
			}
		}
	}
	return names
}

// nameOf makes a node for a.b.c, placed where n starts.
func (n *Node) nameOf(dotted string) (name *Node) {
	for word := range strings.SplitSeq(dotted, ".") {
		next := &Node{Kind: Name, Text: word, Start: n.Start, End: n.Start, Parent: n, File: n.File}
		if name != nil {
			next.Kind, next.Head = Member, name
			name.Parent = next
		}
		name = next
	}
	return name
}
