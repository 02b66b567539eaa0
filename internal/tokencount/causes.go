package tokencount

import "github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"

// Cause is a reason why definitions cost more than they need to.
type Cause string

// The causes.
const (
	UnreachableDefs    Cause = "unreachable-defs"
	RepeatedSubschemas Cause = "repeated-subschemas"
	GeneratedKeywords  Cause = "generated-keywords"
	IdleKeywords       Cause = "idle-keywords"
	SharedBoilerplate  Cause = "boilerplate"
	ParameterDocs      Cause = "repeated-parameter-docs"
	FormatPatterns     Cause = "format-patterns"
	IntegerLimits      Cause = "integer-limits"
	OversizedEnums     Cause = "oversized-enums"
	OptionalNulls      Cause = "optional-nulls"
)

// Validation says what a change does to the values that a schema accepts.
type Validation string

// The effects on validation.
const (
	Unchanged Validation = "unchanged"
	Looser    Validation = "looser"
	Stricter  Validation = "stricter"
)

// Fix is the change to make in a server whose schemas one SDK writes.
type Fix struct {
	SDK    trim.SDK `json:"sdk"`
	Change string   `json:"change"`
}

// causes holds every fix; a report keeps those of the SDKs that it sees. e2e/testdata/savings tries each on its SDK.
var causes = [...]Saving{
	{
		Cause: UnreachableDefs, Validation: Unchanged, Slim: true, Label: "unreachable $defs",
		Help: "delete the definitions that nothing refers to",
	},
	{
		Cause: RepeatedSubschemas, Validation: Unchanged, Slim: true, Label: "repeated subschemas",
		Help:  "define each once and refer to it with $ref",
		Fixes: []Fix{{trim.Zod, `reuse one nested schema that has .meta({ id: "Address" }) (zod 4)`}},
	},
	{
		Cause: GeneratedKeywords, Validation: Unchanged, Slim: true, Label: "generated titles and $schema",
		Help: "delete $schema and the titles that repeat a name",
		Fixes: []Fix{
			{trim.Zod, `give z.object({...}).meta({ $schema: undefined }) as the inputSchema (zod 4)`},
			{trim.Pydantic, `upgrade the mcp package: 2.4 writes no titles`},
			{trim.Schemars, `call schema.remove("title") and schema.remove("$schema") on the finished schema`},
		},
	},
	{
		Cause: IdleKeywords, Validation: Unchanged, Label: "keywords that check nothing",
		Help: "delete formats such as int32, propertyNames of any string, and additionalProperties: true beside " +
			"properties",
		Fixes: []Fix{
			{trim.Zod, `add .meta({ propertyNames: undefined }) to z.record(), ` +
				`and .meta({ additionalProperties: undefined }) to z.looseObject()`},
			{
				trim.Schemars,
				`give a number #[schemars(transform = f)], where fn f(schema: &mut Schema) calls ` +
					`schema.remove("format")`,
			},
		},
	},
	{
		Cause: SharedBoilerplate, Validation: Unchanged, Label: "boilerplate in descriptions",
		Help: "say it once, in the server's instructions",
	},
	{
		Cause: ParameterDocs, Validation: Unchanged, Label: "parameters described twice",
		Help: "delete from the tool's description what the parameter's own says",
		Fixes: []Fix{
			{trim.Pydantic, `keep Field(description=...), and delete the parameter from the docstring's Args`},
		},
	},
	{
		Cause: FormatPatterns, Validation: Looser, Label: "patterns beside a format",
		Help: "keep the format, and check the pattern on the server",
		Fixes: []Fix{
			{
				trim.Zod, `add .meta({ pattern: undefined }) to z.uuid(), z.email() and z.iso.datetime(); zod still ` +
					`checks it`,
			},
		},
	},
	{
		Cause: IntegerLimits, Validation: Looser, Label: "limits of machine integers",
		Help: "delete bounds such as 9007199254740991 and 2147483647, or give the real ones",
		Fixes: []Fix{
			{
				trim.Zod, `add .meta({ minimum: undefined, maximum: undefined }) to .int(), less a bound of your ` +
					`own; zod still checks`,
			},
			{trim.Go, `declare the field as int, not int32`},
		},
	},
	{
		Cause: OversizedEnums, Validation: Looser, Label: "oversized enums",
		Help: "check the value on the server instead",
	},
	{
		Cause: OptionalNulls, Validation: Stricter, Label: "null for optional values",
		Help: "where null means the same as leaving the value out, drop it from the type",
		Fixes: []Fix{
			{trim.Zod, `write .optional() for .nullish()`},
			{
				trim.Pydantic,
				`write x: str | SkipJsonSchema[None] = Field(default_factory=lambda: None); the server still ` +
					`takes null`,
			},
			{
				trim.Schemars,
				`give an Option<T> #[schemars(with = "T", default, skip_serializing_if = "Option::is_none")]`,
			},
			{
				trim.Go, `write omitempty, not a pointer; on the schema of a slice from jsonschema.For, set Type, ` +
					`Types = "array", nil`,
			},
		},
	},
}
