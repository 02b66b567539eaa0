package hosts

func geminiSDK() Source {
	return Source{VendorSource, "googleapis/python-genai, google/genai/types.py", "2026-08"}
}

func gemini() *Host {
	sdk := geminiSDK()
	reported := func(issues string) Source { return Source{BugReports, issues, "2026-12"} }
	keywords := reported("modelcontextprotocol/servers#1624, zed-industries/zed#45552, zendev-sh/zenflow#14, " +
		"decolua/9router#3018")
	return &Host{
		ID: "gemini", Name: "Gemini",
		Limits: []Limit{
			{Check: NameCharacters, Characters: "_.:-", Outcome: RefusesRequest, Source: sdk},
			{Check: NameStart, Outcome: RefusesRequest, Source: sdk},
			{Check: NameLength, Max: 128, Outcome: RefusesRequest, Source: sdk},
			{Check: ParameterNameCharacters, Characters: "_", Outcome: RefusesRequest, Source: sdk},
			{Check: ParameterNameStart, Outcome: RefusesRequest, Source: sdk},
			{Check: ParameterNameLength, Max: 64, Outcome: RefusesRequest, Source: sdk},
			{Check: Tools, Max: 512, Outcome: RefusesRequest, Source: sdk},
			{
				Check: Keywords, Outcome: RefusesRequest,
				Words: []string{
					"const", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "propertyNames", "uniqueItems",
					"contains", "unevaluatedProperties", "unevaluatedItems", "patternProperties", "prefixItems",
					"oneOf", "allOf", "not", "if", "dependentRequired", "dependentSchemas", "examples",
				},
				Source: keywords,
			},
			{
				Check: RootKeywords, Words: []string{"oneOf", "allOf", "not", "if"}, Outcome: RefusesRequest,
				Source: keywords,
			},
			{Check: GenAIConversion, Outcome: RefusesRequest, By: genAIName, Source: genAIRun()},
			{Check: AnyOfSiblings, Outcome: RefusesRequest, Source: reported("akitaonrails/ai-memory#450")},
			{
				Check: Reference, Outcome: RefusesRequest,
				Source: reported("google-gemini/gemini-cli#13326, anomalyco/opencode#12295"),
			},
			{Check: Recursion, Outcome: RefusesRequest, Source: reported("google-gemini/gemini-cli#14945")},
			{Check: TypeList, Outcome: RefusesRequest, Source: reported("n8n-io/n8n#15553")},
			{Check: NonStringEnum, Outcome: RefusesRequest, Source: reported("google-gemini/gemini-cli#4127")},
			{Check: EmptyEnumString, Outcome: RefusesRequest, Source: reported("sbroenne/mcp-server-excel#607")},
			{Check: UntypedProperty, Outcome: RefusesRequest, Source: reported("google-gemini/gemini-cli#4400")},
			{Check: UndefinedRequired, Outcome: RefusesRequest, Source: reported("probelabs/probe#569")},
			{Check: ArrayWithoutItems, Outcome: RefusesRequest, Source: reported("probelabs/probe#569")},
			{Check: PropertiesOnNonObject, Outcome: RefusesRequest, Source: reported("anomalyco/opencode#11889")},
			{
				Check: EmptyProperties, Outcome: RefusesRequest, Source: Source{
					BugReports, "CherryHQ/cherry-studio#3270", "2025-03",
				},
			},
		},
		Notes: []string{
			"The limits on schemas are those of the `parameters` field, for the Gemini API and Vertex. " +
				"What `parametersJsonSchema` refuses is not established.",
			"`parameters` takes a subset of OpenAPI 3.0, so the `keywords` check also lists the common keywords " +
				"that the SDK's schema type lacks. Clients differ in which keywords they remove before they send a " +
				"schema.",
			"Bug reports from 2025 say that Gemini refused every string `format` except `date-time` and `enum`. " +
				"To check that, set `formats`.",
			"Lint allows an empty `properties` at the root if another target, such as `openai`, requires a tool " +
				"with no parameters to have one.",
		},
	}
}

const genAIName = "Gemini's SDK for Python"

func genAIRun() Source { return Source{Measured, "google-genai 3.12.0", "2027-01"} }

func googleGenAI() *Host {
	return &Host{
		ID: "google-genai", Name: genAIName, Extends: "gemini",
		Limits: []Limit{{Check: BooleanAdditionalProperties, Outcome: RefusesRequest, Source: genAIRun()}},
		Notes: []string{
			"Choose this target if you hand the SDK an MCP session. If `additionalProperties` is `true` or " +
				"`false`, the SDK raises an exception while it converts the tools, so no request is sent. The API " +
				"itself is not known to refuse `additionalProperties`, so `gemini` allows it.",
		},
	}
}

func geminiCLI() *Host {
	code := Source{VendorSource, "google-gemini/gemini-cli, packages/core/src/tools/mcp-tool.ts", "2026-08"}
	return &Host{
		ID: "gemini-cli", Name: "Gemini CLI",
		Naming: Naming{
			Prefix: "mcp_{server}_", Separator: "_", Keeps: "_.:-", CutsMiddle: true, MarksOnce: true, Source: code,
		},
		Limits: []Limit{
			{Check: NameLength, Max: 63, Outcome: CutsName, Source: code},
			{Check: Tools, Max: 512, Outcome: RefusesRequest, Source: geminiSDK()},
			{
				Check: Recursion, Outcome: RefusesRequest, Source: Source{
					BugReports, "google-gemini/gemini-cli#14945", "2026-12",
				},
			},
		},
		Notes: []string{
			"Gemini CLI sends schemas in `parametersJsonSchema`, so the limits of `gemini` on schemas are not " +
				"known to apply.",
			"Gemini CLI adds a boolean parameter, `wait_for_previous`, to every tool.",
		},
	}
}
