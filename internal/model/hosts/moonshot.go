package hosts

func moonshot() *Host {
	validator := Source{VendorSource, "MoonshotAI/walle, strict level", "2026-06"}
	reported := func(issues string) Source { return Source{BugReports, issues, "2026-12"} }
	return &Host{
		ID: "moonshot", Name: "Moonshot",
		Limits: []Limit{
			{Check: TypeBesideUnion, Outcome: RefusesRequest, Source: validator},
			{Check: ReferenceOutsideDefs, Outcome: RefusesRequest, Source: validator},
			{Check: DraftDefinitions, Outcome: RefusesRequest, Source: validator},
			{Check: ConstrainedTypeList, Outcome: RefusesRequest, Source: validator},
			{Check: UntypedEnum, Outcome: RefusesRequest, Source: validator},
			{Check: BooleanOrTuple, Outcome: RefusesRequest, Source: validator},
			{Check: UndefinedRequired, Outcome: RefusesRequest, Source: validator},
			{Check: PropertyNames, Words: []string{"$defs", "$ref", "anyOf", "required", "additionalProperties"},
				Outcome: RefusesRequest, Source: validator},
			{Check: SchemaBytes, Max: 120000, Outcome: RefusesRequest, Source: validator},
			{Check: Depth, Max: 30, Outcome: RefusesRequest, Source: validator},
			{Check: Properties, Max: 3000, Outcome: RefusesRequest, Source: validator},
			{Check: NameStart, Outcome: RefusesRequest, Source: reported("MoonshotAI/kimi-cli#2531")},
			{Check: UntypedProperty, Outcome: RefusesRequest, Source: reported("MoonshotAI/kimi-cli#1595")},
		},
		Notes: []string{
			"These are the limits of the Kimi API. `walle` is Moonshot's published validator for the schemas that " +
				"it takes.",
			"One bug report of September 2026 could not reproduce the refusal of `type` beside `anyOf` on the " +
				"Chinese endpoint.",
			"Moonshot also refuses a recursive schema that no finite value can match, and an enum of over 1,000 " +
				"values. Neither is checked.",
		},
	}
}
