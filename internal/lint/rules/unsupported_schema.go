package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "unsupported-schema", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An input schema uses a keyword, a format, an enum value, a union or a reference that a target " +
			"does not support.",
		Why: "Gemini, Moonshot, Copilot Studio, llama.cpp and the strict modes each take a subset of JSON Schema. " +
			"For anything else they refuse the whole request, or lose the tool." + targetSeverities,
		Config: "targets: [gemini]\n",
		Bad:    exampleSchema("properties:\n  quarter: {type: integer, enum: [1, 2, 3, 4]}"),
		Good:   exampleSchema("properties:\n  quarter: {type: integer, minimum: 1, maximum: 4}"),
	},
	Tool: reportDefects(hosts.Keywords, hosts.Formats, hosts.TypeList, hosts.NonStringEnum, hosts.EmptyEnumString,
		hosts.StructuredEnum,
		hosts.Recursion, hosts.MinItemsAboveOne, hosts.AnyOfBesideType, hosts.CompoundAllOf,
		hosts.PropertiesOnNonObject, hosts.EmptyProperties,
		hosts.AnyOfSiblings, hosts.TypeBesideUnion, hosts.Reference, hosts.ReferenceSiblings, hosts.ReferenceParameter,
		hosts.DraftDefinitions,
		hosts.ConstrainedTypeList, hosts.UntypedEnum, hosts.BooleanOrTuple, hosts.PropertyNames,
		hosts.GenAIConversion, hosts.BooleanAdditionalProperties, hosts.StrictConversion, hosts.GrammarSchema),
})
