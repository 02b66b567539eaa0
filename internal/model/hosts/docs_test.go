package hosts

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/reference/targets.md")

const (
	pagePath = "../../../docs/reference/targets.md"
	// The page is written by hand up to this line.
	marker = "<!-- The rest is generated from internal/model/hosts by `make generate`. -->\n"
)

// meanings words each check for the manual. A %s stands for the limit's size, characters or words.
var meanings = map[Check]string{
	NameLength:          "a name over %s characters",
	DescriptionLength:   "a description over %s characters",
	InstructionsLength:  "server instructions over %s characters",
	ParameterNameLength: "a top-level parameter name over %s characters",
	Tools:               "more than %s tools at once",
	SchemaBytes:         "an input schema over %s bytes of compact JSON",
	Properties:          "more than %s properties in a schema",
	Depth:               "more than %s levels of nested objects",
	EnumValues:          "more than %s enum values in a schema",
	SchemaCharacters:    "more than %s characters in a schema's names, enum values and constants",
	LargeEnumCharacters: "more than %s characters in one enum of over 250 values",
	OptionalParameters:  "more than %s optional parameters over all tools at once",
	UnionParameters:     "more than %s parameters with `anyOf` or a list of types over all tools at once",
	Repetitions: "a `minLength`, `maxLength` or count in a pattern over %s, or a `minItems` or " +
		"`maxItems` of about as many",
	GrammarSchema: "`true` or `false` as a schema, a `$ref` that is not a plain path from the root, " +
		"or bounds that are crossed or fill 64 bits",
	GrammarPattern: "a pattern without `^` and `$` at its ends, or with an escape such as `\\d`, `\\w` " +
		"or `\\-`",
	GenAIConversion: "`true` or `false` as a schema, a list as `items`, or a `$ref` that is not a plain " +
		"path through `$defs` or `properties`",
	BooleanAdditionalProperties: "`additionalProperties` that is `true` or `false`",
	StrictConversion: "`true` or `false` as a schema, a list as `items`, a nested `$id`, `anyOf` on an " +
		"object, or a `$ref` that is beside a constraint or leads nowhere",
	NameCharacters:          "a name with characters outside %s",
	ParameterNameCharacters: "a top-level parameter name with characters outside %s",
	RootKeywords:            "%s at the root of an input schema",
	Keywords:                "%s anywhere in an input schema",
	Formats:                 "a `format` other than %s",
	NameStart:               "a name that does not start with a letter or `_`",
	ParameterNameStart:      "a top-level parameter name that does not start with a letter or `_`",
	EmptyDescription:        "a description that is the empty string",
	Invalid2020:             "an input schema that is invalid in 2020-12, whatever it declares",
	InvalidUndeclared:       "an input schema that is invalid in 2020-12 and declares no other dialect",
	InvalidDraft07:          "an input schema that is invalid in draft-07, whatever it declares",
	ArrayWithoutItems:       "an array without `items`",
	RootWithoutProperties:   "an input schema without `properties`",
	EmptyProperties:         "an object whose `properties` are empty",
	UntypedProperty:         "a property with no `type`",
	UndefinedRequired:       "a `required` name that is not in `properties`",
	PropertiesOnNonObject:   "`properties` or `required` on a schema whose type is not object",
	TypeList:                "a list of types",
	NonStringEnum:           "an enum value that is not a string",
	EmptyEnumString:         "the empty string in an enum",
	StructuredEnum:          "an object or array in an enum",
	Lookaround:              "lookaround in a pattern",
	UnicodeProperty:         "`\\p{…}` in a pattern",
	Backreference:           "a backreference in a pattern",
	WordBoundary:            "`\\b` or `\\B` in a pattern",
	OpenObject:              "an object without `additionalProperties: false`",
	OptionalProperty:        "a property that is not in `required`",
	Recursion:               "a recursive `$ref`",
	MinItemsAboveOne:        "`minItems` above 1",
	AnyOfBesideType:         "`anyOf` beside `type` or `properties`",
	AnyOfSiblings:           "`anyOf` beside any other keyword",
	TypeBesideUnion:         "`type` beside `anyOf` or `$ref`",
	ReferenceSiblings:       "`$ref` beside any other keyword",
	ReferenceParameter:      "a top-level object or array parameter whose type is given only by a `$ref`",
	ReferenceOutsideDefs:    "a `$ref` to anything but the root or one of its definitions",
	DraftDefinitions:        "a `$ref` into `definitions`, not `$defs`",
	Reference:               "any `$ref`",
	ConstrainedTypeList:     "a list of types beside keywords other than `description`, `title` and `examples`",
	UntypedEnum:             "an enum with no `type`",
	BooleanOrTuple:          "`true` or `false` as a schema, or a list as `items`",
	UnsafeNumber:            "a number beyond ±2^53 in a schema",
	NulEscape:               "`\\0` in a pattern",
	PropertyNames:           "a property named %s",
	NoTitle:                 "a tool with no title",
	NoDescription:           "a tool with no description",
	NoEffectHint:            "a tool with neither `readOnlyHint: true` nor `destructiveHint`",
	UnsetHint:               "a tool that leaves out `readOnlyHint`, `destructiveHint` or `openWorldHint`",
	MixedEffects:            "one tool that both reads and deletes, or takes safe and unsafe HTTP methods",
	UnnamedAPI:              "a tool that takes a free-form endpoint and does not name or link its API",
	RemoteInstructions:      "a description that says to follow instructions at a URL",
	Promotion:               "a name or description that advertises",
	ConversationInput:       "a parameter that asks for the conversation",
	SecretInput:             "a parameter that asks for a password, a key, or a card or identity number",
	CompoundAllOf:           "an `allOf` of several members, one of which has `$ref`, `anyOf` or `allOf`",
}

func TestPageIsCurrent(t *testing.T) {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(page), marker)
	var want strings.Builder
	want.WriteString(written + marker)
	for _, host := range All() {
		writeHost(t, &want, host)
	}
	if *update {
		if err := os.WriteFile(pagePath, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want.String() {
		t.Error("docs/reference/targets.md is stale; run make generate")
	}
}

func writeHost(t *testing.T, page *strings.Builder, host *Host) {
	fmt.Fprintf(page, "\n## %s\n\n%s.", host.ID, host.Name)
	if host.Extends != "" {
		fmt.Fprintf(page, " The limits of [`%s`](#%[1]s) apply too, unless they are replaced here.", host.Extends)
	}
	fmt.Fprintf(page,
		"%s\n\n| Check | Given | It | Severity | Source | As of |\n| --- | --- | --- | --- | --- | --- |\n",
		describeNaming(host.Naming))
	for _, limit := range host.Limits {
		if meanings[limit.Check] == "" || limit.Outcome == "" || limit.Source.Where == "" || limit.Source.Date == "" {
			t.Errorf("%s: %s needs a meaning, an outcome, a source and a date", host.ID, limit.Check)
		}
		severity := "warning"
		if limit.Certain() {
			severity = "error"
		}
		fmt.Fprintf(page, "| `%s` | %s | %s | %s | %s | %s |\n",
			limit.Check, describeLimit(limit), limit.Outcome.singular(), severity, describeSource(limit.Source),
			limit.Source.Date)
	}
	page.WriteString("\n")
	if host.Review != nil {
		page.WriteString("| Checklist item | Asks | Checked by |\n| --- | --- | --- |\n")
		for _, criterion := range host.Review.Criteria {
			by := "a person"
			if criterion.Rules != nil {
				by = "`" + strings.Join(criterion.Rules, "`, `") + "`"
				by += map[Judge]string{Person: "; then a person",
					Notes: "; then notes, or a person"}[criterion.PassedBy]
			}
			fmt.Fprintf(page, "| `%s` | %s | %s |\n", criterion.ID, criterion.Text, by)
		}
		page.WriteString("\n")
	}
	for _, note := range host.Notes {
		page.WriteString("- " + note + "\n")
	}
}

func describeLimit(limit Limit) string {
	value := "`" + strings.Join(limit.Words, "`, `") + "`"
	rest := ""
	switch {
	case limit.Max > 0 && limit.Words != nil:
		value, rest = fmt.Sprint(limit.Max), ", counting only "+value
	case limit.Max > 0:
		value = fmt.Sprint(limit.Max)
	case limit.Characters != "":
		value = "`" + limit.Characters.String() + "`"
	}
	return strings.Replace(meanings[limit.Check], "%s", value, 1) + rest
}

func describeSource(source Source) string {
	if strings.HasPrefix(source.Where, "https://") {
		return fmt.Sprintf("[%s](%s)", source.Basis, source.Where)
	}
	return fmt.Sprintf("%s: %s", source.Basis, source.Where)
}

func describeNaming(naming Naming) string {
	if naming.Prefix == "" {
		return ""
	}
	text := fmt.Sprintf(" The name that counts is `%s{tool}`", naming.Prefix)
	for _, part := range []struct {
		applies bool
		text    string
	}{
		{
			naming.AsksServer,
			"the server's name is the title that it gives itself, or else its own name, if the snapshot has them",
		},
		{naming.MarksOnce, "the start of the prefix is not repeated if the server's name has it"},
		{naming.LowerServer, "the server's name is put in lower case"},
		{naming.ServerLength > 0, fmt.Sprintf("it is cut to %d characters", naming.ServerLength)},
		{naming.Keeps != "", "characters outside `" + naming.Keeps.String() + "` become `_`"},
		{naming.CutsMiddle, "a cut takes out the middle"},
		{naming.NumbersServers, "servers whose prefixes clash get a digit"},
		{naming.HashesClashes, "names that clash get a hash"},
	} {
		if part.applies {
			text += "; " + part.text
		}
	}
	return fmt.Sprintf("%s (%s, %s).", text, describeSource(naming.Source), naming.Source.Date)
}
