package hosts

func bedrock() *Host {
	model := Source{VendorSource, "botocore 1.43.11, bedrock-runtime service model", "2026-12"}
	withClaude := Source{BugReports, "vantage-sh/vantage-mcp-server#43, zereight/gitlab-mcp#550", "2026-12"}
	return &Host{
		ID: "bedrock", Name: "Bedrock",
		Limits: []Limit{
			{Check: NameCharacters, Characters: "_-", Outcome: RefusesRequest, Source: model},
			{Check: NameLength, Max: 64, Outcome: RefusesRequest, Source: model},
			{Check: EmptyDescription, Outcome: RefusesRequest, Source: model},
			{Check: ParameterNameCharacters, Characters: "_.-", Outcome: RefusesRequest, Source: withClaude},
			{Check: ParameterNameLength, Max: 64, Outcome: RefusesRequest, Source: withClaude},
			{
				Check: RootKeywords, Words: []string{"anyOf", "oneOf", "allOf"}, Outcome: RefusesRequest,
				Source: withClaude,
			},
			{Check: Invalid2020, Outcome: RefusesRequest, Source: withClaude},
		},
		Notes: []string{
			"These are the limits of the Converse API. " +
				"The checks of schemas are copied from `anthropic`. Bug reports say that Bedrock enforces them " +
				"for Claude.",
		},
	}
}
