package syntax

import "slices"

// Tokens looked at to tell a type from an expression, which keeps parsing linear.
const longestType = 128

func (p *parser) scriptBlock() (body []*Node) {
	for p.more() {
		nextIsName := p.peek(1).kind == Name
		switch {
		case p.accept(";"), p.accept(","):
		case p.is("import") && !p.peek(1).is("(") && !p.peek(1).is("."),
			p.is("export") && (p.peek(1).is("{") || p.peek(1).is("*")):
			body = append(body, p.scriptImports()...)
		case p.is("export") && p.peek(1).is("default"):
			p.at++
			name := p.leaf()
			body = append(body, p.finish(&Node{Kind: Binding, Start: name.Start, Head: name, Value: p.expression("")}))
		case nextIsName && p.isModifier():
			p.at++
		case p.is("const") && p.peek(1).is("enum"):
			p.at++
		case nextIsName && p.is("enum") && p.peek(2).is("{"):
			keyword := p.leaf()
			n := p.list(&Node{Kind: Class, Start: keyword.Start, Head: p.leaf()}, p.scriptBinding)
			n.Body, n.Items = n.Items, nil
			body = append(body, n)
		case nextIsName && (p.is("const") || p.is("let") || p.is("var")):
			p.at++
			body = append(body, p.scriptBinding())
		default:
			body = append(body, p.scriptStatement())
		}
	}
	return body
}

func (p *parser) isModifier() bool {
	return slices.ContainsFunc(
		[]string{"export", "static", "readonly", "private", "protected", "public", "override"},
		p.is,
	)
}

// scriptStatement ends after the declaration of a function, where an expression would go on.
func (p *parser) scriptStatement() *Node {
	if p.is("function") || p.is("async") && p.peek(1).is("function") {
		return p.scriptFunction()
	}
	return p.expression("")
}

func (p *parser) scriptBinding() *Node {
	if p.peek(0).kind != Name {
		return p.expression("")
	}
	name := p.leaf()
	n := &Node{Kind: Binding, Start: name.Start, Head: name}
	if p.accept(":") && p.more() {
		n.Type = &Node{Start: p.peek(0).start}
		p.skipType()
		p.finish(n.Type)
	}
	if p.accept("=") {
		n.Value = p.expression("")
	}
	return p.finish(n)
}

// skipType passes a type, up to what cannot continue it.
func (p *parser) skipType() {
	angles, complete := 0, false
	for limit := longestType; p.more() && limit > 0; limit-- {
		t := p.peek(0)
		switch {
		case t.is("<"):
			angles++
		case t.is(">") && angles > 0:
			angles--
			complete = true
		case angles > 0:
		case t.is("|"), t.is("&"), t.is("."), t.is("typeof"), t.is("keyof"), t.is("readonly"):
			complete = false
		case t.is("[") && !t.first, !complete && (t.kind != Other || t.opens()):
			complete = true
		default:
			return
		}
		p.skip()
	}
}

// skipTypeArguments passes the <T> of f<T>(x), if that is what comes next.
func (p *parser) skipTypeArguments() bool {
	from, angles := p.at, 0
	for limit := longestType; p.more() && limit > 0 && !p.is(";") && !p.is("&&") && !p.is("||"); limit-- {
		if p.is("<") {
			angles++
		} else if angles == 0 {
			break
		} else if p.is(">") {
			angles--
		}
		p.skip()
	}
	if p.at > from && angles == 0 && p.is("(") {
		return true
	}
	p.at = from
	return false
}

// startsObject tells an object from a block, by what stands before the brace and by how its inside starts.
func (p *parser) startsObject() bool {
	before := p.peek(-1)
	if before.is(":") {
		// It may be a case of a switch.
		first, second := p.peek(1), p.peek(2)
		return first.is("}") || first.is("...") || first.is("[") || second.is(":") || second.is(",") || second.is("}")
	}
	isOperator := before.kind == Other && before.text != "" && !before.closes() &&
		!slices.Contains([]string{";", "{", "=>", ">"}, before.text)
	return isOperator || before.is("return") || before.is("default")
}

// scriptFunction reads a function or an arrow, if one comes next.
func (p *parser) scriptFunction() *Node {
	from, n := p.at, &Node{Kind: Function, Start: p.peek(0).start}
	if !p.peek(1).is("=>") {
		p.accept("async")
	}
	declared := p.accept("function")
	if declared {
		p.accept("*")
		if p.peek(0).kind == Name {
			n.Head = p.leaf()
		}
		p.skipTypeArguments()
	}
	first := p.at
	if p.is("(") || !declared && p.peek(0).kind == Name && p.peek(1).is("=>") {
		p.skip()
	}
	parameters := p.tokens[first:p.at]
	if len(parameters) > 1 && p.accept(":") {
		p.skipType()
	}
	if !declared && (len(parameters) == 0 || !p.accept("=>")) {
		p.at = from
		return nil
	}
	n.Items = parametersIn(parameters)
	if p.is("{") {
		p.inside(func() { n.Body = p.scriptBlock() })
	} else if !declared {
		n.Value = p.expression("")
	}
	return p.finish(n)
}

// parametersIn takes each name that starts an entry, at any depth, so that destructured ones hide outer names too.
func parametersIn(tokens []token) (parameters []*Node) {
	for i, t := range tokens {
		if t.kind == Name && (i == 0 || tokens[i-1].opens() || tokens[i-1].is(",") || tokens[i-1].is("...")) {
			name := &Node{Kind: Name, Text: t.text, Start: t.start, End: t.end}
			parameters = append(parameters, &Node{Kind: Binding, Start: t.start, End: t.end, Head: name})
		}
	}
	return parameters
}

// scriptImports reads an import, or an export of names. One with no module renames something of the file's own.
func (p *parser) scriptImports() (imports []*Node) {
	keyword := p.leaf()
	for p.more() && !p.is("from") && p.peek(0).kind != String && !p.is(";") && (imports == nil || !p.peek(0).first) {
		switch {
		case p.accept("type"), p.accept(","):
		case p.is("{"):
			imports = append(imports, p.list(&Node{}, p.importedName).Items...)
		case p.accept("*"):
			n := &Node{Kind: Import}
			if p.accept("as") && p.more() {
				n.Head = p.leaf()
			}
			imports = append(imports, n)
		case p.peek(0).kind == Name:
			name := p.leaf()
			imports = append(
				imports,
				&Node{
					Kind:  Import,
					Head:  name,
					Value: &Node{Kind: Name, Text: "default", Start: name.Start, End: name.End},
				},
			)
		default:
			return nil
		}
	}
	module := ""
	p.accept("from")
	if p.peek(0).kind == String {
		path := p.leaf()
		module = path.Text
		if imports == nil {
			// A module that is only run is bound to a blank, as in Go.
			imports = []*Node{{Kind: Import, Head: &Node{Kind: Name, Text: "_", Start: path.Start, End: path.End}}}
		}
	}
	for _, n := range imports {
		n.Start, n.Text = keyword.Start, module
		p.finish(n)
	}
	return slices.DeleteFunc(imports, func(n *Node) bool { return module == "" && n.Head.Word() == n.Value.Word() })
}

func (p *parser) importedName() *Node {
	if p.is("type") && p.peek(1).kind == Name && !p.peek(1).is("as") {
		p.at++
	}
	n := &Node{Kind: Import, Value: &Node{Kind: Name, Text: p.peek(0).text, Start: p.peek(0).start, End: p.peek(0).end}}
	p.skip()
	n.Head = new(*n.Value)
	if p.accept("as") && p.peek(0).kind == Name {
		n.Head = p.leaf()
	}
	return n
}
