package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "mixed-naming", Severity: lint.Note, OptIn: true,
	Doc: lint.Doc{
		Summary: "A tool's name is in another style than most on its server, or than the config asks for.",
		Why: "A model that recalls a name tends to write it in the style of its neighbours. No style is better " +
			"than another.",
		Bad: "- {name: get_order, inputSchema: {type: object}}\n- {name: list_orders, inputSchema: {type: object}}\n" +
			"- {name: shipOrder, inputSchema: {type: object}}\n",
		Good: "- {name: get_order, inputSchema: {type: object}}\n- {name: list_orders, inputSchema: {type: object}}\n" +
			"- {name: ship_order, inputSchema: {type: object}}\n",
	},
	Options: func() any { return &namingOptions{} },
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		options := lint.OptionsOf[namingOptions](p)
		checkNameStyle(p, t, namingStyles[options.Style])
		checkParameterStyle(p, t, namingStyles[options.Parameters])
	},
})

type namingOptions struct {
	Style      string `json:"style" enum:"snake_case kebab-case camelcase pascalcase" doc:"The style of tools' names. By default the commonest on each server."`
	Parameters string `json:"parameters" enum:"snake_case kebab-case camelcase pascalcase" doc:"The style of parameters' names. By default any."`
}

var namingStyles = map[string]words.Style{
	"snake_case": words.Snake, "kebab-case": words.Kebab, "camelcase": words.Camel, "pascalcase": words.Pascal,
}

func checkNameStyle(p *lint.Pass, t *catalog.Tool, wanted words.Style) {
	standard := "the config asks for"
	if wanted == words.NoStyle {
		wanted = namesOn.Of(p, t.Server).style
		standard = "most names on this server are in"
	}
	style := words.StyleOf(t.Name)
	if style == wanted || style == words.NoStyle || wanted == words.NoStyle || wanted == words.Mixed {
		return
	}
	name := wanted.Join(words.Split(t.Name))
	f := p.Report(t, t.At("name"), "%s is in %s, but %s %s", quoteCut(t.Name), style, standard, wanted).
		WithHelp("%s", renamingHelp(t, "rename it "+quoteCut(name)))
	rename(p, f, name)
}

func checkParameterStyle(p *lint.Pass, t *catalog.Tool, wanted words.Style) {
	if wanted == words.NoStyle {
		return
	}
	for _, parameter := range t.InputSchema.Get("properties").Members() {
		style := words.StyleOf(parameter.Key)
		if style != wanted && style != words.NoStyle {
			p.Report(t, parameter, "%s is in %s, but the config asks for %s", quoteCut(parameter.Key), style, wanted).
				AtKey().WithHelp("rename it %s", quoteCut(wanted.Join(words.Split(parameter.Key))))
		}
	}
}
