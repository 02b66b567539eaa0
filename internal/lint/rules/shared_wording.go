package rules

import (
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// An operation of an OpenAPI description has no name and no annotations: its operationId and its method stand for them.
// A rule that speaks of those takes its words from here.

// nameNoun returns what the tool's source calls its name.
func nameNoun(t *catalog.Tool) string { return forSource(t, "name", "operationId") }

// forSource chooses between the wording for a tool and that for an operation.
func forSource(t *catalog.Tool, ofTool, ofOperation string) string {
	if t.Server.OpenAPI {
		return ofOperation
	}
	return ofTool
}

// markedAs says how a tool declares an effect: "marked read-only", or "a GET".
func markedAs(t *catalog.Tool, effect string) string {
	return forSource(t, "marked "+effect, "a "+methodOf(t))
}

func methodOf(t *catalog.Tool) string {
	return t.Definition.Get("_meta", rest.MetaKey, "method").Str()
}

// evidenceIn words the evidence for a tool's effect.
func evidenceIn(t *catalog.Tool, evidence reading.Evidence) string {
	if evidence.Where == reading.InName {
		evidence.Where = nameNoun(t)
	}
	return evidence.String()
}

// renamingHelp completes advice about a tool's name.
func renamingHelp(t *catalog.Tool, help string) string {
	return forSource(t, "", "give it another operationId: ") + help
}

const orSetItsEffect = "set its effect under tools in the config"
