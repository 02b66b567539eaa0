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
			"Copilot Studio also drops a tool whose output schema has a `$ref`. Lint reports that in the same " +
				"way as a `$ref` in an input schema.",
			"For a numeric `exclusiveMinimum` the vendor's page says that Copilot Studio throws an exception. " +
				"The page does not say how many tools are lost.",
			"Copilot Studio reads an enum as a plain string, so list the values in the description too.",
		},
	}
}
