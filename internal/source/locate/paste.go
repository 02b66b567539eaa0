package locate

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// longestPastedSchema is in bytes. Of a longer one, the finding's help says better what to change.
const longestPastedSchema = 300

// Paste returns the lines that make the changes in the tool's SDK, for a person to put in the right place.
// It is empty if the SDK, as the project has it, has no way to say it.
func (s *Source) Paste(changes []document.Change) string {
	d := s.declaration
	changed := s.tool.Definition.Changed(changes)
	spell := speller{language: syntax.Unknown}
	if d != nil {
		spell = d.speller()
	} else if spell.language = syntax.LanguageOf(s.spelling.file.Name); spell.language == syntax.Go {
		spell.sdk = "mcp"
		spell.pointer = "new(%s)"
		spell.isMCPGo = strings.Contains(s.spelling.file.Text, "/mcp-go/")
	}
	var lines []string
	pasted := map[string]bool{}
	for _, change := range changes {
		key := change.Path[0]
		if d != nil && !d.takes(key) {
			return ""
		}
		takesOptions := spell.isMCPGo && (d == nil || d.idiom != goStruct)
		if takesOptions && (key == "annotations" || key == "title") {
			lines = append(lines, spell.option(change.Value.Clone().Named(change.Path[len(change.Path)-1]))+",")
			continue
		}
		value := changed.Get(key)
		if key == "title" && d != nil && (d.titlesInHints() || spell.isMCPGo) {
			hints := withHints(changed.Get("annotations"), []*document.Node{value})
			key = "annotations"
			value = document.NewObject(hints...)
		}
		takesJSON := d != nil && (d.idiom == listed || d.idiom == goStruct && !spell.isMCPGo) &&
			len(value.String()) <= longestPastedSchema
		switch {
		case pasted[key]:
		case key == "name" && d != nil && d.site.Is(syntax.Call) && d.fields["name"] == d.site.Item(0):
			lines = append(lines, lastLine(d.site.Head.Source())+"("+spell.value(value)+",")
		case key == "annotations" && d != nil && d.idiom == positional:
			lines = append(lines, spell.annotations(withHints(value, nil))+", // before the handler")
		case key == "annotations" && spell.language != syntax.Unknown:
			if spell.needsImport {
				lines = append(lines, "from mcp.types import ToolAnnotations")
			}
			lines = append(lines, spell.field(key, spell.annotations(withHints(value, nil))))
		case key == "annotations", value.Is(document.String), takesJSON:
			lines = append(lines, spell.field(key, spell.value(value)))
		}
		pasted[key] = true
	}
	return strings.Join(lines, "\n")
}

// lastLine cuts a chain of calls down to its end.
func lastLine(code string) string {
	return strings.TrimSpace(code[strings.LastIndexByte(code, '\n')+1:])
}

func (s speller) field(key, value string) string {
	switch s.language {
	case syntax.Python:
		return s.key(key) + "=" + value + ","
	case syntax.Go:
		return exportedName(key) + ": " + value + ","
	case syntax.TypeScript:
		return key + ": " + value + ","
	}
	return s.quote(key) + ": " + value
}
