package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/confusable"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "confusable-tools", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Two tools claim one job, and neither says when to use the other.",
		Why: "A model picks between them by chance. The rule finds names that mean the same, tools with the same " +
			"parameters and the same opening sentence, and an umbrella tool whose parameter does another tool's job. " +
			"A pair is not reported if one tool's description names the other tool, or if one of the two is " +
			"deprecated. Tools of different servers are reported only if their arguments and descriptions agree as " +
			"well. Where the config has routes, tools that have no route in common are not compared.",
		Bad: `- name: get_order
  description: Get an order with its lines and total.
  inputSchema: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
- name: fetch_order_details
  description: Fetch the details of an order.
  inputSchema: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
`,
		Good: `- name: get_order
  description: Get an order with its lines and total. For its parcels, use get_order_shipping.
  inputSchema: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
- name: get_order_shipping
  description: Get the carrier and tracking code of each parcel of an order.
  inputSchema: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
`,
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		var groups []confusable.Group
		if !yieldsToNotes(p, s.Tools...) {
			groups = confusionFinder(p).Within(s)
		}
		reportNotedConfusions(p, s.Tools, reportConfusions(p, groups), false)
	},
	Gather: func(p *lint.Pass, t *catalog.Tool) {
		if len(p.Catalog.Servers) > 1 {
			jobOf.Of(p, t)
		}
	},
	Catalog: func(p *lint.Pass) {
		if len(p.Catalog.Servers) < 2 {
			return
		}
		var groups []confusable.Group
		for _, sameJob := range groupTools(p.Catalog.Tools, func(t *catalog.Tool) string { return jobOf.Of(p, t) }) {
			groups = append(groups, confusionFinder(p).Across(sameJob)...)
		}
		reportNotedConfusions(p, p.Catalog.Tools, reportConfusions(p, groups), true)
	},
})

var jobOf = &lint.Fact[string]{Compute: func(p *lint.Pass, t *catalog.Tool) string {
	return confusable.JobOf(readingOf.Of(p, t))
}}

func confusionFinder(p *lint.Pass) confusable.Finder {
	return confusable.Finder{
		Read:     func(t *catalog.Tool) *reading.Tool { return readingOf.Of(p, t) },
		Together: func(a, b *catalog.Tool) bool { return canBeOfferedTogether(p, a, b) },
	}
}

// reportConfusions returns the tools of each group that it reports. It leaves out those that notes have judged.
func reportConfusions(p *lint.Pass, groups []confusable.Group) (reported [][]*catalog.Tool) {
	for _, group := range groups {
		if yieldsToNotes(p, group.Tools...) {
			continue
		}
		first := group.Tools[0]
		p.Report(first, first.At("name"), "%s", confusionMessage(&group)).
			RelatedTo(group.Tools[1:]...).WithHelp("%s", confusionHelp(&group))
		reported = append(reported, group.Tools)
	}
	return reported
}

func confusionMessage(g *confusable.Group) string {
	labels := toolLabels(g.Tools)
	taking := ""
	if len(g.Shared) > 0 && len(labels) == 2 {
		taking = ", and both take " + quoteFew(g.Shared)
	}
	switch {
	case g.Kind == confusable.Synonyms:
		return fmt.Sprintf("the names %s mean the same%s", quoteFew(labels), taking)
	case g.Kind == confusable.Twins:
		return fmt.Sprintf("%s take the same parameters, and no opening sentence says how they differ",
			quoteFew(labels))
	case g.Value != "":
		return fmt.Sprintf("%s does what %s does with %s set to %s",
			quoteCut(labels[0]), quoteCut(labels[1]), quoteCut(g.Parameter),
			quoteCut(g.Value))
	case g.Parameter != "":
		return fmt.Sprintf("%s does what %s does when given %s",
			quoteCut(labels[0]), quoteCut(labels[1]), quoteCut(g.Parameter))
	}
	return fmt.Sprintf("%s does the job of %s as well%s", quoteCut(labels[1]), quoteCut(labels[0]), taking)
}

func confusionHelp(g *confusable.Group) string {
	first := quoteCut(g.Tools[0].Name)
	second := quoteCut(g.Tools[1].Name)
	switch {
	case spansServers(g.Tools):
		return "say in each description whose data it reaches, or keep the tools on separate routes"
	case g.Kind == confusable.Umbrella:
		return fmt.Sprintf("offer only one way, or say in the description of %s when to use %s instead", second, first)
	}
	help := "keep one, or name the other in each description and say when to use it"
	if len(g.Tools) > 2 {
		return "keep one, or name the others in each description and say when to use them"
	}
	for i, name := range [...]string{first, second} {
		if len(g.Own[i]) > 0 {
			help += fmt.Sprintf("; only %s takes %s", name, quoteFew(g.Own[i]))
		}
	}
	return help
}
