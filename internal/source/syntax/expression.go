package syntax

import "slices"

// A parser reads the tokens of Python or TypeScript. It never fails on what it does not know, which becomes Other.
type parser struct {
	text     string
	language Language
	tokens   []token
	// The parser works on tokens[at:end], which is the inside of one pair of brackets.
	at, end int
	depth   int
	tooDeep bool
}

func parseScript(text string, language Language) (*Node, error) {
	tokens, err := lex(text, language)
	if err != nil {
		return nil, err
	}
	p := &parser{text: text, language: language, tokens: tokens, end: len(tokens)}
	root := &Node{Kind: Block, End: len(text)}
	if language == Python {
		root.Body = p.pythonBlock(-1)
	} else {
		root.Body = p.scriptBlock()
	}
	if p.tooDeep {
		return nil, errTooDeep
	}
	return root, nil
}

// peek returns the token that far ahead, or an empty one.
func (p *parser) peek(ahead int) *token {
	i := p.at + ahead
	if 0 <= i && i < p.end {
		return &p.tokens[i]
	}
	return &token{}
}

func (p *parser) more() bool { return p.at < p.end && !p.tooDeep }

func (p *parser) is(text string) bool { return p.peek(0).is(text) }

// accept skips the token if it is that one.
func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.at++
	return true
}

// skip passes one token, or a pair of brackets and what they hold.
func (p *parser) skip() { p.at = min(max(p.at, p.peek(0).partner)+1, p.end) }

func (p *parser) leaf() *Node {
	t := p.peek(0)
	p.at++
	return &Node{Kind: t.kind, Text: t.text, Start: t.start, End: t.end}
}

// finish ends a node with the last token that was read.
func (p *parser) finish(n *Node) *Node {
	n.End = max(p.tokens[p.at-1].end, n.Start)
	return n
}

// descend guards against endless nesting. Call the result on the way out.
func (p *parser) descend() func() {
	p.depth++
	p.tooDeep = p.tooDeep || p.depth > maxDepth
	return func() { p.depth-- }
}

// inside runs read between the bracket that comes next and its partner.
func (p *parser) inside(read func()) {
	defer p.descend()()
	end, partner := p.end, p.peek(0).partner
	p.at, p.end = p.at+1, partner
	read()
	p.at, p.end = partner+1, end
}

// list reads the items in the brackets that come next into n.
func (p *parser) list(n *Node, item func() *Node) *Node {
	n.Open = p.peek(0).start
	p.inside(func() {
		for p.more() {
			if !p.accept(",") && !p.accept(";") {
				n.Items = append(n.Items, item())
			}
		}
	})
	return p.finish(n)
}

func (p *parser) item() *Node {
	start := p.peek(0).start
	python := p.language == Python
	switch {
	case !python && p.accept("..."), python && (p.accept("*") || p.accept("**")):
		return p.finish(&Node{Kind: Spread, Start: start, Value: p.expression("")})
	case python && p.peek(0).kind == Name && p.peek(1).is("="):
		key := p.leaf()
		p.at++
		return p.finish(&Node{Kind: Pair, Start: start, Head: key, Value: p.expression("")})
	}
	return p.expression("")
}

// entry reads a member of an object or a dictionary.
func (p *parser) entry() *Node {
	if p.is("...") || p.is("**") || p.is(":") {
		return p.item()
	}
	key := p.expression(":")
	pair := &Node{Kind: Pair, Start: key.Start, Head: key}
	// A key that is a variable is kept in a list, as TypeScript writes it, so that it is not taken for a bare word.
	if p.language == Python && !key.Is(String) {
		pair.Head = &Node{Kind: List, Start: key.Start, End: key.End, Items: []*Node{key}}
	}
	switch {
	case p.accept(":"):
		pair.Value = p.expression("")
	case key.Is(Name) && p.language != Python:
		pair.Value = new(*key)
	default:
		return key
	}
	return p.finish(pair)
}

func (p *parser) startsStatement() bool {
	t, before := p.peek(0), p.peek(-1)
	if !t.first || p.language == Python {
		return t.first
	}
	continues := t.is("as") || t.is("satisfies") || t.is("in") || t.is("instanceof")
	return (before.endsOperand() || before.is("!")) && (t.kind != Other || t.is("@")) && !continues
}

// expression reads up to a comma, the end of the statement or stop. It returns nil if it is there already.
func (p *parser) expression(stop string) *Node {
	defer p.descend()()
	whole, from := &Node{Start: p.peek(0).start}, p.at
	var operators []string
	for p.more() && !p.is(",") && !p.is(";") && !p.is(stop) && (p.at == from || !p.startsStatement()) {
		afterOperand := p.at > from && p.peek(-1).endsOperand()
		t := p.peek(0)
		switch {
		case p.language != Python && afterOperand && (p.accept("as") || p.accept("satisfies")):
			p.skipType()
		case p.accept("await"), p.language != Python && p.accept("new"):
		case t.kind == Other && !t.opens(), t.is("return"):
			operators = append(operators, p.leaf().Text)
		default:
			whole.Items = append(whole.Items, p.operand())
		}
	}
	switch {
	case p.at == from && !p.tooDeep:
		return nil
	case len(whole.Items) == 1 && operators == nil &&
		whole.Items[0].Start == whole.Start && whole.Items[0].End == p.peek(-1).end:
		return whole.Items[0]
	case operators == nil && len(whole.Items) == 1:
		whole.Text = Wrapped
	case len(slices.Compact(operators)) == 1:
		whole.Text = operators[0]
	}
	return p.finish(whole)
}

// Wrapped is the Text of an Other that only puts parentheses or a cast round its one item.
const Wrapped = "()"

func (p *parser) operand() *Node {
	n := p.primary()
	for links := 0; p.more() && !p.startsStatement() && !n.Is(Block, Function); links++ {
		p.tooDeep = p.tooDeep || links > maxDepth
		switch {
		case (p.is(".") || p.is("?.")) && p.peek(1).kind == Name:
			p.at++
			n = p.finish(&Node{Kind: Member, Start: n.Start, Head: n, Text: p.leaf().Text})
		case p.is("("), p.language != Python && p.skipTypeArguments():
			n = p.list(&Node{Kind: Call, Start: n.Start, Head: n}, p.item)
		case p.is("["):
			n = p.list(&Node{Kind: Index, Start: n.Start, Head: n}, p.item)
		case p.language != Python && p.accept("!"):
			p.finish(n)
		default:
			return n
		}
	}
	return n
}

func (p *parser) primary() *Node {
	if p.language != Python {
		if function := p.scriptFunction(); function != nil {
			return function
		}
	}
	n := &Node{Kind: List, Start: p.peek(0).start}
	switch {
	case p.is("["):
		return p.list(n, p.item)
	case p.is("("):
		p.list(n, p.item)
		if len(n.Items) == 1 {
			n.Kind, n.Text = Other, Wrapped
		}
		return n
	case p.is("{") && p.language != Python && !p.startsObject():
		n.Kind = Block
		p.inside(func() { n.Body = p.scriptBlock() })
		return p.finish(n)
	case p.is("{"):
		n.Kind = Object
		return p.list(n, p.entry)
	}
	n = p.leaf()
	if p.language == Python && n.Is(String, Template) {
		p.joinStrings(n)
	}
	return n
}

// joinStrings adds the strings that follow, as Python does.
func (p *parser) joinStrings(n *Node) {
	text := []byte(n.Text)
	for t := p.peek(0); (t.kind == String || t.kind == Template) && !t.first; t = p.peek(0) {
		p.at++
		if n.Is(String) {
			text, n.Kind = append(text, t.text...), t.kind
		}
	}
	p.finish(n).Text = string(text)
}
