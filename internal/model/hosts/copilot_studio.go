package hosts

func copilotStudio() *Host {
	docs := Source{VendorDocs, "https://learn.microsoft.com/microsoft-copilot-studio/mcp-troubleshooting", "2026-12"}
	return &Host{
		ID: "copilot-studio", Name: "Copilot Studio",
		Limits: []Limit{
			{Check: Reference, Outcome: DropsTool, Source: docs},
			{Check: Keywords, Words: []string{"exclusiveMinimum"}, Outcome: DropsTool, Source: docs},
			{Check: TypeList, Outcome: TruncatesSchema, Source: docs},
		},
		Notes: []string{
			"It also drops a tool whose output schema has a `$ref`, which is reported likewise.",
			"For a numeric `exclusiveMinimum` the page says that it throws an exception, and not how many tools " +
				"are lost.",
			"It reads an enum as a plain string, so list the values in the description too.",
		},
	}
}
