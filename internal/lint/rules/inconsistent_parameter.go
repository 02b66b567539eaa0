package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

var _ = register(&lint.Rule{
	ID: "inconsistent-parameter", Severity: lint.Note, OptIn: true,
	Doc: lint.Doc{
		Summary: "One concept is spelled several ways in a server's parameters.",
		Why: "A model that has just passed `order_id` passes it again, where the next tool wants `orderId`. " +
			"Abbreviations and common synonyms count too.",
		Bad: "- {name: get_order, inputSchema: {type: object, properties: {order_id: {type: string}}}}\n" +
			"- {name: ship_order, inputSchema: {type: object, properties: {orderId: {type: string}}}}\n",
		Good: "- {name: get_order, inputSchema: {type: object, properties: {order_id: {type: string}}}}\n" +
			"- {name: ship_order, inputSchema: {type: object, properties: {order_id: {type: string}}}}\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		uses := map[string]int{}
		spellings := map[string][]string{}
		for _, t := range s.Tools {
			for _, parameter := range t.Parameters() {
				uses[parameter.Key]++
				if uses[parameter.Key] == 1 {
					concept := lexicon.Concept(parameter.Key)
					spellings[concept] = append(spellings[concept], parameter.Key)
				}
			}
		}
		usual := map[string]string{}
		for concept, names := range spellings {
			commonest := slices.MaxFunc(names, func(a, b string) int { return uses[a] - uses[b] })
			for _, name := range names {
				if concept != "" && name != commonest {
					usual[name] = commonest
				}
			}
		}
		for _, t := range s.Tools {
			own := t.InputSchema.Get("properties").ByKey()
			for _, parameter := range t.Parameters() {
				// A tool that takes both means different things by them.
				if name := usual[parameter.Key]; name != "" && own[name] == nil {
					p.Report(t, parameter, "%s is %s elsewhere on this server",
						quoteCut(parameter.Key), quoteCut(name)).
						AtKey().
						WithHelp("spell it %s everywhere", quoteCut(name))
				}
			}
		}
	},
})
