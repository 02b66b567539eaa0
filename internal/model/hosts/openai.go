package hosts

func openAI() *Host {
	sdk := Source{VendorSource, "openai/openai-python, types/shared_params/function_definition.py", "2026-08"}
	reported := func(issues string) Source { return Source{BugReports, issues, "2026-12"} }
	return &Host{
		ID: "openai", Name: "OpenAI",
		Limits: []Limit{
			{Check: NameCharacters, Characters: "_-", Outcome: RefusesRequest, Source: sdk},
			{Check: NameLength, Max: 64, Outcome: RefusesRequest, Source: sdk},
			{Check: Tools, Max: 128, Outcome: RefusesRequest, Source: reported("cgoinglove/better-chatbot#197")},
			{Check: RootKeywords, Words: []string{"anyOf", "oneOf", "allOf", "enum", "not"}, Outcome: RefusesRequest,
				Source: reported("makenotion/notion-mcp-server#340")},
			{
				Check: ArrayWithoutItems, Outcome: RefusesRequest,
				Source: reported("digitalocean-labs/mcp-digitalocean#265, anomalyco/opencode#20273"),
			},
			{
				Check: RootWithoutProperties, Outcome: RefusesRequest,
				Source: reported("langchain-ai/langchain-mcp-adapters#137, posit-dev/mcptools#89"),
			},
			{Check: Lookaround, Outcome: RefusesRequest, Source: reported("Dokploy/mcp#45, cline/cline#14019")},
			{Check: UnicodeProperty, Outcome: RefusesRequest, Source: reported("BerriAI/litellm#40485")},
		},
		Notes: []string{
			"The limit on tools comes from a bug report about the Chat Completions API. No such limit is known " +
				"for the Responses API.",
			"Some services that offer the API, such as Azure, refuse descriptions over 1,024 characters. To " +
				"check that, set `description_length: 1024`.",
			"The bug reports do not settle whether lookaround is refused outside strict mode.",
		},
	}
}

func openAIStrict() *Host {
	docs := Source{VendorDocs, "https://developers.openai.com/api/docs/guides/structured-outputs", "2026-12"}
	run := Source{Measured, "openai 7.83.0 for Node.js and 3.77.0 for Python, openai-agents 0.30.0", "2027-01"}
	sdk := Source{VendorSource, "openai/openai-node, src/lib/transform.ts", "2026-07"}
	reported := func(issues string) Source { return Source{BugReports, issues, "2026-12"} }
	return &Host{
		ID: "openai-strict", Name: "OpenAI's strict mode", Extends: "openai",
		Limits: []Limit{
			{
				Check: RootKeywords, Words: []string{"anyOf", "oneOf", "allOf", "enum", "not"}, Outcome: RefusesRequest,
				Source: docs,
			},
			{Check: StrictConversion, Outcome: RefusesRequest, By: "OpenAI's SDK", Source: run},
			{Check: ArrayWithoutItems, Outcome: RefusesRequest, By: "OpenAI's SDK", Source: run},
			{Check: UndefinedRequired, Outcome: RefusesRequest, By: "OpenAI's SDK", Source: run},
			{Check: OpenObject, Outcome: RefusesRequest, Source: docs},
			{Check: OptionalProperty, Outcome: RefusesRequest, Source: docs},
			{Check: Keywords, Outcome: RefusesRequest, Source: sdk, Words: []string{
				"allOf", "oneOf", "not", "dependentRequired", "dependentSchemas", "if", "then", "else", "propertyNames",
				"patternProperties", "minProperties", "maxProperties", "unevaluatedProperties", "dependencies",
				"prefixItems", "additionalItems", "uniqueItems", "contains", "minContains", "maxContains",
				"unevaluatedItems", "contentEncoding", "contentMediaType", "contentSchema", "$anchor", "$dynamicAnchor",
				"$dynamicRef",
			}},
			{
				Check: UntypedProperty, Outcome: RefusesRequest,
				Source: reported("the API's error, quoted in many repositories"),
			},
			{
				Check: ReferenceSiblings, Outcome: RefusesRequest,
				Source: reported("defog-ai/defog#244, vectorize-io/hindsight#3944"),
			},
			{Check: ReferenceOutsideDefs, Outcome: RefusesRequest, Source: reported("dotnet/extensions#6918")},
			{Check: Formats, Words: strictFormats(), Outcome: RefusesRequest, Source: docs},
			{Check: Properties, Max: 5000, Outcome: RefusesRequest, Source: docs},
			{Check: Depth, Max: 10, Outcome: RefusesRequest, Source: docs},
			{Check: EnumValues, Max: 1000, Outcome: RefusesRequest, Source: docs},
			{Check: SchemaCharacters, Max: 120000, Outcome: RefusesRequest, Source: docs},
			{Check: LargeEnumCharacters, Max: 15000, Outcome: RefusesRequest, Source: docs},
		},
		Notes: []string{
			"The SDK's helpers rewrite `oneOf` as `anyOf` before they send a schema. Bug reports say that the " +
				"API refuses a `oneOf` that was not rewritten.",
			"Fine-tuned models also do not support the keywords that constrain strings, numbers and arrays. To " +
				"check that, list those keywords under `keywords`.",
		},
	}
}

func strictFormats() []string {
	return []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
}
