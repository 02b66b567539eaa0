package rules

import (
	"cmp"
	"fmt"
	"regexp"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

const toolBesideOffers = "tools:\n- name: get_order\n  inputSchema: {type: object}\n"

var _ = register(&lint.Rule{
	ID: "invalid-prompt", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A prompt or one of its arguments does not have the form that MCP gives it, or repeats a name.",
		Why: "A client that validates the list refuses all of the server's prompts. If two prompts have the same " +
			"name, a client can ask for only one of them.",
		Bad:  toolBesideOffers + "prompts:\n- name: refund_letter\n  arguments: [order_id]\n",
		Good: toolBesideOffers + "prompts:\n- name: refund_letter\n  arguments: [{name: order_id, required: true}]\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		form := offerForm{p, s}
		for _, prompt := range form.checkList(s.Offers(catalog.Prompts), "prompt", "name", "") {
			form.checkMember(prompt, "arguments", document.Array)
			arguments := prompt.node.Get("arguments")
			for _, argument := range form.checkList(arguments, "argument", "name", " of "+prompt.label) {
				form.checkMember(argument, "required", document.Bool)
			}
		}
	},
})

var _ = register(&lint.Rule{
	ID: "invalid-resource", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A resource or resource template does not have the form that MCP gives it, or repeats a URI.",
		Why: "A client that validates the list refuses the whole list, and no client can fill in a broken " +
			"template.",
		Bad:  toolBesideOffers + "resourceTemplates:\n- name: order\n  uriTemplate: 'shop://orders/{id'\n",
		Good: toolBesideOffers + "resourceTemplates:\n- name: order\n  uriTemplate: 'shop://orders/{id}'\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		form := offerForm{p, s}
		for _, kind := range []catalog.OfferKind{catalog.ResourceTemplates, catalog.Resources} {
			for _, resource := range form.checkList(s.Offers(kind), kind.Noun, kind.IDKey, "") {
				if resource.node.Get("name") == nil {
					form.report(resource, "name", "has no name", "give it a name")
				}
				form.checkMember(resource, "name", document.String)
				form.checkMember(resource, "mimeType", document.String)
				if kind == catalog.ResourceTemplates && !balancedTemplate.MatchString(kind.ID(resource.node)) {
					form.report(resource, kind.IDKey, "has a brace that does not enclose a variable",
						"write each variable as {name}")
				}
			}
		}
	},
})

// balancedTemplate asks less than RFC 6570 does, since the SDKs also fill in variables such as {user-id}.
var balancedTemplate = regexp.MustCompile(`^(?:[^{}]|\{[^{}]+\})*$`)

// An offerEntry is a prompt, one of its arguments, a resource or a template, and what messages call it.
type offerEntry struct {
	node  *document.Node
	label string
}

// offerForm checks the lists that a server has besides its tools.
type offerForm struct {
	pass   *lint.Pass
	server *catalog.Server
}

// checkList checks what all entries have in common, and returns those that are objects. owner ends their labels.
func (f offerForm) checkList(list *document.Node, noun, idKey, owner string) (entries []offerEntry) {
	seen := map[string]bool{}
	for i, node := range list.Elements() {
		id := node.Get(idKey).Str()
		entry := offerEntry{node, fmt.Sprintf("the %s %s%s", noun, quoteCut(id), owner)}
		if id == "" {
			entry.label = fmt.Sprintf("%s %d%s", noun, i+1, owner)
		}
		switch {
		case !node.Is(document.Object):
			f.report(entry, "", fmt.Sprintf("is %s, not an object", node.Kind()), "make it an object with a "+idKey)
			continue
		case id == "" || !node.Get(idKey).Is(document.String):
			f.report(entry, idKey, "has no "+idKey, "give it a string for its "+idKey)
		case seen[id]:
			f.report(entry, idKey, "is listed twice", "remove one, or change its "+idKey)
		}
		seen[id] = true
		f.checkMember(entry, "title", document.String)
		f.checkMember(entry, "description", document.String)
		entries = append(entries, entry)
	}
	return entries
}

// checkMember lets the member be absent.
func (f offerForm) checkMember(entry offerEntry, key string, want document.Kind) {
	member := entry.node.Get(key)
	isUnsent := member == nil || member.Is(document.Null) && f.server.IsDump
	if !isUnsent && !member.Is(want) {
		f.report(entry, key, fmt.Sprintf("has %s for its %s", member.Kind(), key), fmt.Sprintf("make it %s", want))
	}
}

func (f offerForm) report(entry offerEntry, key, problem, help string) {
	f.pass.ReportServer(f.server, cmp.Or(entry.node.Get(key), entry.node), "%s %s", entry.label, problem).
		WithHelp("%s", help).WithDetail(entry.label + " " + key)
}
