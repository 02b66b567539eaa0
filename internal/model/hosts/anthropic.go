package hosts

func anthropic() *Host {
	guide := Source{VendorDocs, "https://platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools", "2026-10"}
	schemas := Source{VendorDocs, "https://code.claude.com/docs/en/mcp", "2026-12"}
	search := Source{
		VendorDocs, "https://platform.claude.com/docs/en/agents-and-tools/tool-use/tool-search-tool", "2026-08",
	}
	return &Host{
		ID: "anthropic", Name: "Anthropic",
		Limits: []Limit{
			{Check: NameCharacters, Characters: "_-", Outcome: RefusesRequest, Source: guide},
			{Check: NameLength, Max: 128, Outcome: RefusesRequest, Source: guide},
			{Check: ParameterNameCharacters, Characters: "_.-", Outcome: RefusesRequest, Source: schemas},
			{Check: ParameterNameLength, Max: 64, Outcome: RefusesRequest, Source: schemas},
			{Check: RootKeywords, Words: []string{"anyOf", "oneOf", "allOf"}, Outcome: RefusesRequest, Source: schemas},
			{Check: Invalid2020, Outcome: RefusesRequest, Source: schemas},
			{
				Check: UnsafeNumber, Outcome: RefusesRequest, Source: Source{
					BugReports, "RevenueCat/ai-toolkit#26", "2026-12",
				},
			},
			{Check: Tools, Max: 10000, Outcome: RefusesRequest, Source: search},
		},
		Notes: []string{
			"Names were limited to 64 characters until August 2026. Claude Desktop may still refuse longer ones, " +
				"as a bug report says that it did in July 2026 (hostinger/api-mcp-server#49).",
			"The `tools` limit is the one that applies to deferred tools, which are loaded through tool search.",
		},
	}
}

func anthropicStrict() *Host {
	docs := Source{VendorDocs, "https://platform.claude.com/docs/en/build-with-claude/structured-outputs", "2026-12"}
	return &Host{
		ID: "anthropic-strict", Name: "Anthropic's strict mode", Extends: "anthropic",
		Limits: []Limit{
			{Check: Tools, Max: 20, Outcome: RefusesRequest, Source: docs},
			{Check: OptionalParameters, Max: 24, Outcome: RefusesRequest, Source: docs},
			{Check: UnionParameters, Max: 16, Outcome: RefusesRequest, Source: docs},
			{Check: OpenObject, Outcome: RefusesRequest, Source: docs},
			{Check: Keywords, Outcome: RefusesRequest, Source: docs, Words: []string{
				"oneOf", "not", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength",
				"maxLength", "maxItems", "uniqueItems", "contains", "minContains", "maxContains", "propertyNames",
				"patternProperties", "minProperties", "maxProperties", "prefixItems", "if", "then", "else",
				"dependentRequired", "dependentSchemas",
			}},
			{Check: Formats, Words: append(strictFormats(), "uri"), Outcome: RefusesRequest, Source: docs},
			{Check: MinItemsAboveOne, Outcome: RefusesRequest, Source: docs},
			{Check: AnyOfBesideType, Outcome: RefusesRequest, Source: docs},
			{Check: CompoundAllOf, Outcome: RefusesRequest, Source: docs},
			{Check: StructuredEnum, Outcome: RefusesRequest, Source: docs},
			{Check: Recursion, Outcome: RefusesRequest, Source: docs},
			{Check: Lookaround, Outcome: RefusesRequest, Source: docs},
			{Check: Backreference, Outcome: RefusesRequest, Source: docs},
			{Check: WordBoundary, Outcome: RefusesRequest, Source: docs},
		},
		Notes: []string{
			"Anthropic's documentation lists the supported keywords, and the API refuses all others. The " +
				"`keywords` check lists the common unsupported ones.",
			"The limits on tools and parameters count only the tools that a request marks as strict. This target " +
				"assumes that every tool is marked as strict.",
			"Large `{n,m}` ranges in a pattern and `allOf` members that conflict are also refused. No threshold is " +
				"published, and neither is checked.",
		},
	}
}
