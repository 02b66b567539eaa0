package hosts

func deepSeek() *Host {
	docs := Source{VendorDocs, "https://api-docs.deepseek.com/api/create-chat-completion", "2026-12"}
	return &Host{
		ID: "deepseek", Name: "DeepSeek",
		Limits: []Limit{
			{Check: NameCharacters, Characters: "_-", Outcome: RefusesRequest, Source: docs},
			{Check: NameLength, Max: 64, Outcome: RefusesRequest, Source: docs},
			{Check: Tools, Max: 128, Outcome: RefusesRequest, Source: docs},
			{
				Check: NulEscape, Outcome: RefusesRequest, Source: Source{
					BugReports, "zed-industries/zed#64386", "2026-09",
				},
			},
		},
	}
}

func deepSeekStrict() *Host {
	docs := Source{VendorDocs, "https://api-docs.deepseek.com/guides/tool_calls", "2026-12"}
	return &Host{
		ID: "deepseek-strict", Name: "DeepSeek's strict mode", Extends: "deepseek",
		Limits: []Limit{
			{Check: OpenObject, Outcome: RefusesRequest, Source: docs},
			{Check: OptionalProperty, Outcome: RefusesRequest, Source: docs},
			{Check: Keywords, Words: []string{
				"minLength", "maxLength", "minItems", "maxItems", "oneOf", "allOf", "not",
			},
				Outcome: RefusesRequest, Source: docs},
			{
				Check: Formats, Words: []string{"email", "hostname", "ipv4", "ipv6", "uuid"}, Outcome: RefusesRequest,
				Source: docs,
			},
		},
		Notes: []string{"The mode is in beta. Of the combinators, its documentation lists only `anyOf`."},
	}
}
