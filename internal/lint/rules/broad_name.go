package rules

import (
	"cmp"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/vague"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "broad-name", Severity: lint.Note, OptIn: true,
	Doc: lint.Doc{
		Summary: "A name promises any change to a whole object.",
		Why: "`order_update` is chosen for every request that touches an order. A name that gives the object, " +
			"the action and the boundary, such as `order_update_internal_note`, is chosen only for the requests that " +
			"the tool can handle.",
		Bad: "- name: order_update\n  description: Change the internal note of an order.\n" +
			"  inputSchema: {type: object, properties: {order_id: {type: string}, internal_note: {type: string}}}\n",
		Good: "- name: order_update_internal_note\n  description: Change the internal note of an order.\n" +
			"  inputSchema: {type: object, properties: {order_id: {type: string}, internal_note: {type: string}}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		names := namesOn.Of(p, t.Server)
		name := nameOf(p, t)
		fault, _ := vague.Judge(name)
		if fault != vague.NoFault {
			return
		}
		if name.HasPrefix(names.prefix) && len(name.Words) > len(names.prefix)+1 {
			name = new(name.After(len(names.prefix)))
		}
		// To set something is to give it one value.
		if name.Action != "update" || name.Verb == "set" || len(name.Objects) != 1 {
			return
		}
		f := p.Report(t, t.At("name"), "%s does not say what it can change", quoteCut(t.Name))
		help := "name the part that it changes, or make a tool for each change that callers ask for"
		fields := changedFields(t, name.Head)
		if len(fields) == 1 {
			style := cmp.Or(words.StyleOf(t.Name), words.Snake)
			better := style.Join(append(words.Split(t.Name), fields[0]...))
			help = "name the one field that it changes: " + quoteCut(better)
		}
		f.WithHelp("%s", renamingHelp(t, help))
	},
})

// changedFields returns the words of each parameter that does not just say which object is meant.
func changedFields(t *catalog.Tool, object string) [][]string {
	var fields [][]string
	for _, parameter := range t.Parameters() {
		split := words.Split(parameter.Key)
		if len(split) > 0 && split[len(split)-1] != "id" && lexicon.Noun(split[len(split)-1]) != object {
			fields = append(fields, split)
		}
	}
	return fields
}
