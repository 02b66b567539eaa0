package hosts

func cursor() *Host {
	names := Source{BugReports, "ComposioHQ/composio#2788, awslabs/mcp#1283", "2026-02"}
	return &Host{
		ID: "cursor", Name: "Cursor",
		// How Cursor joins the two names is not established. Its limit is on the sum of their lengths.
		Naming: Naming{Prefix: "{server}", Source: names},
		Limits: []Limit{
			{Check: NameLength, Max: 59, Outcome: DropsTool, Source: names},
		},
		Notes: []string{
			"Cursor sent only 40 tools to the model in mid 2025. By that September, it showed a warning for more " +
				"than 80 tools (anyproto/anytype-mcp#5, Snowflake-Labs/mcp#77). Since January 2026 Cursor looks up " +
				"tool definitions on demand, and no limit is known. To check a limit of your own, set `tools`.",
		},
	}
}
