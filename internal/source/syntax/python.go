package syntax

import (
	"slices"
	"strings"
)

func (p *parser) indentation() int {
	start := p.peek(0).start
	return start - len(strings.TrimRight(p.text[:start], " \t"))
}

// pythonBlock reads the statements that are indented more than outer. Those under an if, a try or a loop share its
// scope, and so its list.
func (p *parser) pythonBlock(outer int) (body []*Node) {
	defer p.descend()()
	var decorators []*Node
	indentation := outer
	for p.more() {
		if p.peek(0).first {
			indentation = p.indentation()
			if indentation <= outer {
				break
			}
		}
		switch {
		case p.accept(";"), p.accept(","), p.accept("async"):
		case p.accept("@"):
			decorators = append(decorators, p.expression(""))
		case (p.is("def") || p.is("class")) && p.peek(1).kind == Name:
			definition := p.pythonDefinition(indentation)
			definition.Decorators, decorators = decorators, nil
			body = append(body, definition)
		case p.is("import"), p.is("from"):
			body = append(body, p.pythonImports()...)
		case p.startsBinding():
			body = append(body, p.pythonBinding())
		default:
			body = append(body, p.expression(""))
		}
	}
	return body
}

func (p *parser) startsBinding() bool {
	if p.is("type") && p.peek(1).kind == Name && p.peek(2).is("=") {
		p.at++
	}
	isKeyword := slices.Contains([]string{"else", "try", "except", "finally", "lambda"}, p.peek(0).text)
	return p.peek(0).kind == Name && !isKeyword && (p.peek(1).is("=") || p.peek(1).is(":"))
}

func (p *parser) pythonBinding() *Node {
	name := p.leaf()
	n := &Node{Kind: Binding, Start: name.Start, Head: name}
	if p.accept(":") {
		n.Type = p.expression("=")
	}
	if p.accept("=") {
		n.Value = p.expression("")
	}
	return p.finish(n)
}

func (p *parser) pythonDefinition(indentation int) *Node {
	keyword := p.leaf()
	n, item := &Node{Kind: Class, Start: keyword.Start, Head: p.leaf()}, p.item
	if keyword.Text == "def" {
		n.Kind, item = Function, p.pythonParameter
	}
	if p.is("[") {
		p.skip()
	}
	if p.is("(") {
		p.list(n, item)
	}
	if p.accept("->") {
		n.Type = p.expression(":")
	}
	p.accept(":")
	n.Body = p.pythonBlock(indentation)
	return p.finish(n)
}

func (p *parser) pythonParameter() *Node {
	if p.peek(0).kind == Name {
		return p.pythonBinding()
	}
	return p.item()
}

func (p *parser) dottedName() string {
	var name strings.Builder
	for wantsWord := true; p.more() && !p.peek(0).first && !p.is("import"); p.at++ {
		t := p.peek(0)
		isDot := t.is(".") || t.is("...")
		if !isDot && (t.kind != Name || !wantsWord) {
			break
		}
		name.WriteString(t.text)
		wantsWord = t.kind != Name
	}
	return name.String()
}

// pythonImports returns a node for each name of one statement. Each spans the whole statement.
func (p *parser) pythonImports() (imports []*Node) {
	keyword, from := p.leaf(), ""
	if keyword.Text == "from" {
		from = p.dottedName()
		p.accept("import")
	}
	read := func() {
		for more := true; more && p.more(); more = p.accept(",") {
			name := &Node{Kind: Name, Start: p.peek(0).start, End: p.peek(0).end, Text: p.dottedName()}
			n := &Node{Kind: Import, Start: keyword.Start, Text: name.Text, Head: name}
			if from != "" {
				n.Text, n.Value = from, new(*name)
			}
			if p.accept("*") {
				n.Head, n.Value = nil, nil
			} else if p.accept("as") && p.more() {
				n.Head = p.leaf()
			}
			imports = append(imports, n)
		}
	}
	if p.is("(") {
		p.inside(read)
	} else {
		read()
	}
	for _, n := range imports {
		p.finish(n)
	}
	return imports
}
