package hosts

func mcp() *Host {
	spec := Source{Specification, "https://modelcontextprotocol.io/specification/2026-07-28/server/tools", "2026-08"}
	return &Host{
		ID: MCP, Name: "MCP",
		Limits: []Limit{
			{Check: NameCharacters, Characters: "_.-", Outcome: Discourages, Source: spec},
			{Check: NameLength, Max: 128, Outcome: Discourages, Source: spec},
		},
		Notes: []string{
			"The shape of a tool, the validity of its schemas and `x-mcp-header` are checked whatever the targets. " +
				"What the current release of an official client refuses is an error, even if the newest revision of " +
				"MCP allows it.",
		},
	}
}
