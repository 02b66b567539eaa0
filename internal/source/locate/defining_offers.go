package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// A snapshot also holds prompts and resource templates, so the code that lists them is a part of the defining code.

var offeringMethod = regexp.MustCompile(`(?i)^(?:add|register)_?(?:prompts?|resource_?templates?|resource)$`)

// isOffer reports whether a node is a call that adds a prompt or a resource template to a server.
func (d *defining) isOffer(n *syntax.Node) bool {
	if !n.Is(syntax.Call) || !n.Head.Is(syntax.Member) || d.resolve(n.Head).Is(syntax.Function) {
		return false
	}
	word := n.Word()
	// Other libraries have methods of these names too. What they are called on tells them apart.
	isAmbiguous := word == "prompt" || word == "resource" || strings.HasSuffix(strings.ToLower(word), "resource")
	if isAmbiguous && !d.isServerValue(n.Head.Head) {
		return false
	}
	return word == "prompt" || word == "resource" || offeringMethod.MatchString(word)
}

func (d *defining) isServerValue(n *syntax.Node) bool {
	name := strings.ToLower(n.Word())
	return isServer(d.resolve(n)) || strings.HasSuffix(name, "server") || strings.HasSuffix(name, "mcp")
}

// isOfferFunction reports whether a node is a Python function that a decorator makes a prompt or a template of.
func (d *defining) isOfferFunction(n *syntax.Node) bool {
	isOffering := func(decorator *syntax.Node) bool {
		isBare := decorator.Is(syntax.Member) && decorator.Word() == "prompt" && d.isServerValue(decorator.Head)
		return isBare || d.isOffer(decorator)
	}
	return n.Is(syntax.Function) && slices.ContainsFunc(n.Decorators, isOffering)
}

func isOfferListHandler(n *syntax.Node) bool {
	return answers(n, "ListPromptsRequestSchema", "prompts/list", "list_prompts") ||
		answers(n, "ListResourceTemplatesRequestSchema", "resources/templates/list", "list_resource_templates")
}

// isOfferHandler reports whether a node is code that runs when a prompt is asked for or a resource is read.
func (d *defining) isOfferHandler(n *syntax.Node) bool {
	switch call := n.Parent; {
	case d.isOfferFunction(n):
		return true
	case n.Is(syntax.Function) && n.File.Language == syntax.Go:
		return slices.ContainsFunc(n.Items, func(parameter *syntax.Node) bool {
			request := unwrap(parameter.Type).Word()
			return request == "GetPromptRequest" || request == "ReadResourceRequest"
		})
	case call.Is(syntax.Call) && len(call.Items) > 1 && call.Item(len(call.Items)-1) == n:
		return n.File.Language != syntax.Python && !strings.HasSuffix(call.Word(), "s") && d.isOffer(call)
	}
	return false
}
