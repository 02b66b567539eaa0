package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// defining is the code that decides which tools a server lists, and what they say. It is a program slice, made in two
// passes. The first goes up from each declaration and registration to the conditions and calls that lead to it
// (defining_up.go). The second goes down from all that to the values and functions that it uses (defining_down.go).
// What only runs when a tool is called is left out.
type defining struct {
	*Code
	spans map[*syntax.File][]splice.Span
	// triggers holds, by path, what a file does in any order to get tools registered: imports, and calls at start-up.
	triggers map[string][]string
	// dataFiles holds the files that the defining code reads.
	dataFiles []string

	// handlers holds the functions that are known to run a tool.
	handlers map[*syntax.Node]bool
	// makers gives the calls of each function that declares or registers tools, itself or through another.
	makers map[*syntax.Node][]*syntax.Node
	// pending holds what the first pass has found for the second.
	pending []*syntax.Node
	climbed map[climb]bool
	taken   map[*syntax.Node]bool
	// followed holds the variables and functions that the second pass has been to.
	followed map[*syntax.Node]bool
	// searched holds the searches by name that have been made.
	searched map[nameSearch]bool
	unpacked map[nameSearch][]*syntax.Node
	// changed holds the variables whose changes have been added.
	changed map[*syntax.Node]bool
	exits   map[*syntax.Node][]*syntax.Node
}

func (c *Code) definingCode(sources map[*catalog.Tool]*Source) *defining {
	d := &defining{
		Code: c, spans: map[*syntax.File][]splice.Span{}, triggers: map[string][]string{},
		handlers: map[*syntax.Node]bool{}, makers: map[*syntax.Node][]*syntax.Node{}, climbed: map[climb]bool{},
		taken: map[*syntax.Node]bool{}, followed: map[*syntax.Node]bool{}, changed: map[*syntax.Node]bool{},
		searched: map[nameSearch]bool{}, unpacked: map[nameSearch][]*syntax.Node{},
		exits: map[*syntax.Node][]*syntax.Node{},
	}
	declarations := slices.DeleteFunc(slices.Concat(c.declarations, c.unnamed), func(declared *Declaration) bool {
		// Any helper that takes a name and a text looks like the project's own way to declare a tool.
		return isTest(declared.site.File.Path) || declared.name == "" && declared.idiom == wrapped
	})
	for _, declared := range declarations {
		if declared.handler.Is(syntax.Function) &&
			(declared.idiom != wrapped || declared.fields["inputSchema"] == declared.handler) {
			d.handlers[declared.handler] = true
		}
	}
	// The project's own ways to declare a tool are those that a served tool has. Look-alikes are mere data.
	ownWays := map[string]bool{}
	for _, source := range sources {
		if source.IsDeclared() && source.declaration.idiom == wrapped {
			ownWays[source.declaration.site.Word()] = true
		}
	}
	for _, declared := range declarations {
		if declared.idiom == wrapped && (!ownWays[declared.site.Word()] || d.isInHandler(declared.site)) {
			continue
		}
		d.startAt(declared.site, !isRegistration(declared.site))
		d.pending = append(d.pending, declared.fields["inputSchema"], declared.fields["outputSchema"])
	}
	for _, file := range c.trees() {
		file.Root.Walk(d.startIfRoot)
	}
	for _, source := range sources {
		if source.declaration == nil {
			d.startAtSpelling(source)
		}
	}
	for _, n := range d.pending {
		d.take(n)
	}
	return d
}

// startAt adds a piece of code and all that leads to it. isValue says that it counts only where its value goes.
func (d *defining) startAt(n *syntax.Node, isValue bool) {
	d.pending = append(d.pending, n)
	d.climbFrom(climb{node: n, isValue: isValue})
}

// startIfRoot starts at code that changes the list of tools without declaring one, or that gives the instructions.
func (d *defining) startIfRoot(n *syntax.Node) {
	switch {
	case isRegistration(n) && !d.resolve(n.Head).Is(syntax.Function), isListHandler(n):
		d.startAt(n, false)
	case d.isOffer(n), d.isOfferFunction(n), isOfferListHandler(n):
		d.startAt(n, false)
	case n.Is(syntax.String) && n.Text == "tools/list" && !n.Parent.Is(syntax.Call):
		d.startAt(statementOf(n), false)
	case isServer(n):
		for _, holder := range append([]*syntax.Node{n}, n.Items...) {
			for _, key := range []string{"instructions", "tools", "include_tags", "exclude_tags"} {
				d.pending = append(d.pending, d.entry(d.resolve(holder), key, loosely))
			}
		}
	case n.Is(syntax.Call) && (n.Word() == "WithInstructions" || n.Word() == "WithToolFilter"):
		d.pending = append(d.pending, n)
	}
}

// startAtSpelling starts at the top-level statements that spell the name of a tool that has no known declaration.
func (d *defining) startAtSpelling(source *Source) {
	for _, n := range d.spelled(source.tool.Name) {
		if n.File.Path != source.spelling.at.File || d.isInHandler(n) {
			continue
		}
		for n.Parent.Parent != nil {
			n = n.Parent
		}
		d.startAt(n, true)
	}
}

var registeringMethod = regexp.MustCompile(
	`(?i)^(?:(?:add|register|remove|delete|set)_?(?:session)?tools?|tool|` +
		`add_tool_transformation|import_server|import_module)$`,
)

// isRegistration reports whether a node is a call that adds tools to a server or takes some away.
func isRegistration(n *syntax.Node) bool {
	if !n.Is(syntax.Call) || !n.Head.Is(syntax.Member, syntax.Index) {
		return false
	}
	isMount := n.Word() == "mount" && n.File.Language == syntax.Python && !strings.HasPrefix(wordOrText(n.Item(0)), "/")
	isConstructor := n.Word() == "Tool"
	return isMount || registeringMethod.MatchString(n.Word()) && !isConstructor
}

func wordOrText(n *syntax.Node) string {
	if n.Is(syntax.String) {
		return n.Text
	}
	return n.Word()
}

// isServer reports whether a node makes an SDK's server, of which only a few options bear on the tools.
func isServer(n *syntax.Node) bool {
	makers := []string{"Server", "McpServer", "MCPServer", "FastMCP", "NewServer", "NewMCPServer"}
	return n.Is(syntax.Call) && slices.Contains(makers, n.Word())
}

// answers reports whether a node sets, or is, the low-level handler of a request, as TypeScript and Python name it.
func answers(n *syntax.Node, schema, method, decorator string) bool {
	if n.Is(syntax.Call) {
		first := wordOrText(n.Item(0))
		return len(n.Items) > 1 && (first == schema || first == method)
	}
	isDecorator := func(decorating *syntax.Node) bool { return decorating.Word() == decorator }
	return n.Is(syntax.Function) && slices.ContainsFunc(n.Decorators, isDecorator)
}

func isListHandler(n *syntax.Node) bool {
	return answers(n, "ListToolsRequestSchema", "tools/list", "list_tools") ||
		n.Is(syntax.Pair, syntax.Function) && n.Word() == "on_list_tools"
}

// isHandler reports whether a node is code that runs when a tool is called.
func (d *defining) isHandler(n *syntax.Node) bool {
	if d.handlers[n] || answers(n, "CallToolRequestSchema", "tools/call", "call_tool") || d.isOfferHandler(n) {
		return true
	}
	if n.Is(syntax.Function) && n.File.Language == syntax.Go {
		takesRequest := func(parameter *syntax.Node) bool { return unwrap(parameter.Type).Word() == "CallToolRequest" }
		result := goType(n.Type.Item(0)).Word()
		return slices.ContainsFunc(n.Items, takesRequest) || strings.HasPrefix(result, "ToolHandler")
	}
	return d.isHandlerSlot(n)
}

// isHandlerSlot reports whether a node stands where a handler is given: under a key for one, or last in a registration.
func (d *defining) isHandlerSlot(n *syntax.Node) bool {
	if n.Parent.Is(syntax.Pair) && n.Parent.Value == n {
		keys := []string{"handler", "execute", "run", "callback", "cb", "call", "invoke", "fn", "func"}
		isKey := slices.Contains(keys, strings.ToLower(n.Parent.Word()))
		return isKey && !d.resolve(n).Is(syntax.String, syntax.Object) && !isSchemaBuilder(n)
	}
	call := n.Parent
	if !call.Is(syntax.Call) || len(call.Items) < 2 || call.Item(len(call.Items)-1) != n ||
		n.File.Language == syntax.Python {
		return false
	}
	takesOnlyTools := strings.HasSuffix(strings.ToLower(call.Word()), "tools")
	if takesOnlyTools || d.resolve(n).Is(syntax.Object, syntax.List, syntax.String) {
		return false
	}
	return isRegistration(call) && !d.resolve(call.Head).Is(syntax.Function) ||
		speaksOfTools(call.Word()) && n.Is(syntax.Function)
}

// isSchemaBuilder tells the zod schema of a parameter that is called "callback" from a handler under that key.
func isSchemaBuilder(n *syntax.Node) bool {
	return n.Is(syntax.Call) && n.Head.Is(syntax.Member) && rootOf(n).Word() == "z"
}

func (d *defining) isInHandler(n *syntax.Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		if d.isHandler(n.Parent) && !slices.Contains(n.Parent.Decorators, n) {
			return true
		}
	}
	return false
}

var loggerName = regexp.MustCompile(`(?i)^_*(?:s?log|logging|console|print|\w*logger)$`)

// isLogging reports whether a node is a logger, or a call of one.
func isLogging(n *syntax.Node) bool {
	for ; n.Is(syntax.Member, syntax.Call, syntax.Name); n = n.Head {
		if !n.Is(syntax.Call) && loggerName.MatchString(n.Text) {
			return true
		}
	}
	return false
}

func isBody(n *syntax.Node) bool { return n.Is(syntax.Block, syntax.Function, syntax.Class) }

// statementOf returns the innermost statement that holds a node.
func statementOf(n *syntax.Node) *syntax.Node {
	for n.Parent != nil && !isBody(n.Parent) {
		n = n.Parent
	}
	return n
}

// mark adds a range of a node's file.
func (d *defining) mark(n *syntax.Node, start, end int) {
	if start < end {
		d.spans[n.File] = append(d.spans[n.File], splice.Span{Start: start, End: end})
	}
}

// markOwn adds a node's own keywords, operators and brackets, without its children.
func (d *defining) markOwn(n *syntax.Node) {
	children := n.Children()
	slices.SortFunc(children, func(a, b *syntax.Node) int { return a.Start - b.Start })
	at := n.Start
	for _, child := range children {
		d.mark(n, at, min(child.Start, n.End))
		at = max(at, child.End)
		if child.Is(syntax.Binding) && child.Value != nil {
			// A Go binding spans only its name.
			at = max(at, child.Value.End)
		}
	}
	d.mark(n, at, n.End)
}
