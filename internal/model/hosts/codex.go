package hosts

func codex() *Host {
	names := Source{VendorSource, "openai/codex, codex-rs/codex-mcp/src/tools.rs", "2026-11"}
	schemas := Source{VendorSource, "openai/codex, codex-rs/tools/src/json_schema", "2026-12"}
	return &Host{
		ID: "codex", Name: "Codex",
		Naming: Naming{Prefix: "mcp__{server}__", Separator: "__", Keeps: "_", HashesClashes: true, Source: names},
		Limits: []Limit{
			{Check: NameLength, Max: 128, Outcome: HashesName, Source: names},
			{Check: SchemaBytes, Max: 5000, Outcome: StripsSchema, Source: schemas, Words: []string{
				"type", "description", "enum", "const", "items", "minItems", "properties", "required",
				"additionalProperties", "anyOf", "oneOf", "allOf", "$ref", "$defs", "definitions",
			}},
		},
		Notes: []string{
			"The model never sees the other keywords, such as `default`, `minimum`, `pattern` and `format`. Repeat " +
				"in a description what it must know.",
			"Names were limited to 64 characters before version 0.172.0.",
		},
	}
}
