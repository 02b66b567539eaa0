package hosts

func claudeCode() *Host {
	docs := Source{VendorDocs, "https://code.claude.com/docs/en/mcp", "2026-12"}
	return &Host{
		ID: "claude-code", Name: "Claude Code",
		Naming: Naming{Prefix: "mcp__{server}__", Separator: "__", Keeps: "_-", Source: docs},
		Limits: []Limit{
			{Check: NameLength, Max: 128, Outcome: DropsTool, Source: docs},
			{Check: DescriptionLength, Max: 4096, Outcome: CutsText, Source: docs},
			{Check: InstructionsLength, Max: 4096, Outcome: CutsText, Source: docs},
			{Check: ParameterNameCharacters, Characters: "_.-", Outcome: DropsTool, Source: docs},
			{Check: ParameterNameLength, Max: 64, Outcome: DropsTool, Source: docs},
			{Check: RootKeywords, Words: []string{"anyOf", "oneOf", "allOf"}, Outcome: FlattensSchema, Source: docs},
			{
				Check: ReferenceParameter, Outcome: SendsString, Source: Source{
					BugReports, "anthropics/claude-code#18260", "2026-12",
				},
			},
			{Check: InvalidUndeclared, Outcome: DropsTool, Source: docs},
		},
		Notes: []string{
			"A tool loaded by search keeps 16,384 characters of its description, but search reads only the first " +
				"4,096. Versions from 2.1.84 to about 2.1.295 cut at 2,048.",
			"A server that comes from a plugin has the longer prefix `mcp__plugin_<plugin>_<server>__`.",
		},
	}
}
