package hosts

func bedrock() *Host {
	model := Source{VendorSource, "botocore 1.43.11, bedrock-runtime service model", "2026-12"}
	return &Host{
		ID: "bedrock", Name: "Bedrock",
		Limits: []Limit{
			{Check: NameCharacters, Characters: "_-", Outcome: RefusesRequest, Source: model},
			{Check: NameLength, Max: 64, Outcome: RefusesRequest, Source: model},
			{Check: EmptyDescription, Outcome: RefusesRequest, Source: model},
		},
		Notes: []string{
			"These are the limits of the Converse API. When the model is Claude, its rules for schemas are reported to apply too (zereight/gitlab-mcp#550): add the target `anthropic`.",
		},
	}
}
