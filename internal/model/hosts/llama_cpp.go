package hosts

func llamaCpp() *Host {
	run := Source{Measured, "llama-server, build 9222", "2027-01"}
	return &Host{
		ID: "llama-cpp", Name: "llama.cpp",
		Limits: []Limit{
			{Check: Repetitions, Max: 1999, Outcome: LosesGrammar, Source: run},
			{Check: GrammarPattern, Outcome: LosesGrammar, Source: run},
			{Check: GrammarSchema, Outcome: RefusesRequest, Source: run},
		},
		Notes: []string{
			"The server builds one grammar from all the tools of a request, so one schema that it cannot take " +
				"affects every tool. If the grammar does not parse, build 9222 logs that and answers without the " +
				"grammar. Bug reports say that other builds fail the request (firecrawl/firecrawl#4512).",
			"The server hangs if a lower bound is greater than its upper bound, or if there is a lone `]` or `}` " +
				"in a pattern.",
			"The limits were measured with a chat template that writes calls as JSON.",
		},
	}
}
