package hosts

func vsCode() *Host {
	editor := Source{VendorSource, "microsoft/vscode, src/vs/workbench/contrib/mcp/common", "2026-12"}
	chat := func(file string) Source {
		return Source{VendorSource, "microsoft/vscode-copilot-chat, " + file, "2026-03"}
	}
	return &Host{
		ID: "vscode", Name: "VS Code",
		Naming: Naming{Prefix: "mcp_{server}_", AsksServer: true, LowerServer: true, ServerLength: 13,
			Keeps: "_-", NumbersServers: true, Source: editor},
		Limits: []Limit{
			{Check: NameLength, Max: 64, Outcome: CutsName, Source: editor},
			{Check: InvalidDraft07, Outcome: DropsTool, Source: editor},
			{Check: Tools, Max: 128, Outcome: RefusesRequest, Source: chat("configurationService.ts")},
			{Check: ArrayWithoutItems, Outcome: RefusesRequest, Source: chat("toolSchemaNormalizer.ts")},
			{Check: RootKeywords, Words: []string{"anyOf", "oneOf", "allOf", "not", "if", "then", "else"},
				Outcome: DeletesKeyword,
				Source:  chat("toolSchemaNormalizer.ts")},
		},
		Notes: []string{
			"A tool name of 46 characters is safe whatever the server is called.",
			"For `gpt-4*` models, VS Code cuts descriptions inside a schema at 1,024 characters, and deletes " +
				"`default`, `format`, `pattern` and most bounds.",
		},
	}
}
