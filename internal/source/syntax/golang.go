package syntax

import (
	"go/ast"
	goparser "go/parser"
	"go/scanner"
	gotoken "go/token"
	"path"
	"strconv"
	"strings"
)

// Method is the Text of a Go Function that has a receiver.
const Method = "method"

func parseGo(text string) (*Node, error) {
	file, err := goparser.ParseFile(gotoken.NewFileSet(), "", text, goparser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	root := &Node{Kind: Block, Text: file.Name.Name, End: len(text)}
	for _, declaration := range file.Decls {
		root.Body = append(root.Body, goStatements(declaration)...)
	}
	return root, nil
}

func goTokens(text string, visit func(start int, text string)) {
	var s scanner.Scanner
	s.Init(gotoken.NewFileSet().AddFile("", 1, len(text)), []byte(text), nil, 0)
	for at, kind, literal := s.Scan(); kind != gotoken.EOF; at, kind, literal = s.Scan() {
		if kind != gotoken.SEMICOLON {
			visit(offset(at), kind.String()+literal)
		}
	}
}

// offset relies on each file being the first of its set.
func offset(at gotoken.Pos) int { return int(at) - 1 }

func spanning(kind Kind, source ast.Node) *Node {
	return &Node{Kind: kind, Start: offset(source.Pos()), End: offset(source.End())}
}

// goStatements returns a Binding or an Import for each name that a statement declares, or else the statement.
func goStatements(source ast.Node) (nodes []*Node) {
	bind := func(name, kind ast.Expr, values []ast.Expr, i int) {
		n := spanning(Binding, name)
		n.Head, n.Type = fromGo(name), fromGo(kind)
		if i < len(values) {
			n.Value = fromGo(values[i])
		}
		nodes = append(nodes, n)
	}
	switch s := source.(type) {
	case *ast.DeclStmt:
		return goStatements(s.Decl)
	case *ast.GenDecl:
		for _, spec := range s.Specs {
			nodes = append(nodes, goStatements(spec)...)
		}
	case *ast.ImportSpec:
		n, name := spanning(Import, s), spanning(Name, s)
		n.Text, _ = strconv.Unquote(s.Path.Value)
		n.Head, name.Text = name, path.Base(n.Text)
		if s.Name != nil {
			n.Head = fromGo(s.Name)
		}
		nodes = append(nodes, n)
	case *ast.TypeSpec:
		bind(s.Name, nil, []ast.Expr{s.Type}, 0)
	case *ast.ValueSpec:
		for i, name := range s.Names {
			bind(name, s.Type, s.Values, i)
		}
	case *ast.AssignStmt:
		if s.Tok != gotoken.DEFINE {
			return []*Node{fromGo(s)}
		}
		for i, name := range s.Lhs {
			bind(name, nil, s.Rhs, i)
		}
	default:
		return []*Node{fromGo(s)}
	}
	return nodes
}

func fromGo(source ast.Node) *Node {
	if source == nil {
		return nil
	}
	n := spanning(Other, source)
	switch s := source.(type) {
	case *ast.Ident:
		n.Kind, n.Text = Name, s.Name
	case *ast.BasicLit:
		n.Kind, n.Text = Number, s.Value
		if s.Kind == gotoken.STRING {
			n.Kind = String
			n.Text, _ = strconv.Unquote(s.Value)
		}
	case *ast.SelectorExpr:
		n.Kind, n.Head, n.Text = Member, fromGo(s.X), s.Sel.Name
	case *ast.CallExpr:
		n.Kind, n.Head, n.Items, n.Open = Call, fromGo(s.Fun), fromGoList(s.Args), offset(s.Lparen)
		last := n.Item(len(n.Items) - 1)
		if s.Ellipsis.IsValid() && last != nil {
			n.Items[len(n.Items)-1] = &Node{
				Kind:  Spread,
				Start: last.Start,
				End:   offset(s.Ellipsis) + len("..."),
				Value: last,
			}
		}
	case *ast.IndexExpr:
		n.Kind, n.Head, n.Items = Index, fromGo(s.X), []*Node{fromGo(s.Index)}
	case *ast.IndexListExpr:
		n.Kind, n.Head, n.Items = Index, fromGo(s.X), fromGoList(s.Indices)
	case *ast.CompositeLit:
		n.Kind, n.Head, n.Items, n.Open = Object, fromGo(s.Type), fromGoList(s.Elts), offset(s.Lbrace)
		if _, isSlice := s.Type.(*ast.ArrayType); isSlice {
			n.Kind = List
		}
	case *ast.KeyValueExpr:
		n.Kind, n.Head, n.Value = Pair, fromGo(s.Key), fromGo(s.Value)
	case *ast.StructType:
		n.Kind, n.Body = Class, goFields(s.Fields)
	case *ast.FuncDecl:
		goFunction(n, s.Type, s.Body).Head = fromGo(s.Name)
		if s.Recv != nil {
			n.Text = Method
		}
	case *ast.FuncLit:
		goFunction(n, s.Type, s.Body)
	case *ast.BlockStmt:
		n.Kind, n.Body = Block, goBlock(s)
	default:
		n.Text, n.Items = goOperator(source), goChildren(source)
	}
	return n
}

func goOperator(source ast.Node) string {
	switch s := source.(type) {
	case *ast.BinaryExpr:
		return s.Op.String()
	case *ast.ReturnStmt:
		return "return"
	case *ast.UnaryExpr:
		return strings.Replace(s.Op.String(), "&", Wrapped, 1)
	case *ast.ParenExpr, *ast.StarExpr:
		return Wrapped
	}
	return ""
}

func goChildren(parent ast.Node) (children []*Node) {
	ast.Inspect(parent, func(child ast.Node) bool {
		if child != nil && child != parent {
			children = append(children, goStatements(child)...)
		}
		return child == parent
	})
	return children
}

func fromGoList(list []ast.Expr) (nodes []*Node) {
	for _, source := range list {
		nodes = append(nodes, fromGo(source))
	}
	return nodes
}

func goBlock(block *ast.BlockStmt) (body []*Node) {
	for _, statement := range block.List {
		body = append(body, goStatements(statement)...)
	}
	return body
}

// goFunction gives a function its results as a List of Bindings.
func goFunction(n *Node, signature *ast.FuncType, body *ast.BlockStmt) *Node {
	n.Kind, n.Items = Function, goFields(signature.Params)
	if signature.Results != nil {
		n.Type = spanning(List, signature.Results)
		n.Type.Items = goFields(signature.Results)
	}
	if body != nil {
		n.Body = goBlock(body)
	}
	return n
}

// goFields gives an embedded field, or a parameter without a name, no Head.
func goFields(list *ast.FieldList) (fields []*Node) {
	for _, field := range list.List {
		var kind *Node
		for i := range max(len(field.Names), 1) {
			n := spanning(Binding, field)
			// Converting the type for each of its names would take exponential time.
			if i == 0 {
				kind = fromGo(field.Type)
				n.Type = kind
			} else if kind.Is(Name) {
				n.Type = new(*kind)
			}
			if len(field.Names) > 0 {
				n.Head = fromGo(field.Names[i])
			}
			if field.Tag != nil {
				n.Value = fromGo(field.Tag)
			}
			fields = append(fields, n)
		}
	}
	return fields
}
