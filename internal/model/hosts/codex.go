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
			"The model never sees keywords that the table does not list, such as `default`, `minimum`, `pattern` " +
				"and `format`. If the model needs that information, repeat it in a description.",
			"Names were limited to 64 characters before version 0.172.0.",
		},
	}
}
