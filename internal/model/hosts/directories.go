package hosts

import "slices"

// Review is what a directory holds a submitted server to.
type Review struct {
	Source   Source
	Criteria []Criterion
}

// A Criterion is one thing that a review asks, in our words.
type Criterion struct {
	ID, Text string
	// Rules are the lint rules that can fail it.
	Rules []string
	// PassedBy says what it takes to pass it, once those rules have found nothing.
	PassedBy Judge
}

// Judge is who can tell that a criterion is met.
type Judge int

// The judges.
const (
	// Person is for what no program can tell, or what the rules catch only in its commonest forms.
	Person Judge = iota
	// ExactRules is for what can be checked without understanding prose.
	ExactRules
	// Notes is for what a language model is asked when it reads the tools.
	Notes
)

// Spares reports whether a harm is only other hosts' concern: it comes from limits that a review sets for itself,
// and none of them is this host's.
func (h *Host) Spares(harm Harm) bool {
	isOwn := func(b Breach) bool { return b.Host == h || b.Host.ID == h.Extends }
	isSetByEach := func(b Breach) bool { return b.Limit.Outcome == RejectsServer || b.Limit.Check == NameLength }
	return slices.ContainsFunc(harm, isSetByEach) && !slices.ContainsFunc(harm, isOwn)
}

func rejecting(source Source, checks ...Check) []Limit {
	limits := make([]Limit, len(checks))
	for i, check := range checks {
		limits[i] = Limit{Check: check, Outcome: RejectsServer, Source: source}
	}
	return limits
}

func noSteering() Criterion {
	return Criterion{"no-steering", "No description steers other tools, hides text or fetches instructions",
		[]string{"steers-other-tools", "concealed-instruction", "invisible-characters", "remote-instructions"}, Person}
}

func soundDefinitions() Criterion {
	return Criterion{"valid", "Every tool has a definition and a schema that the model's API takes",
		[]string{"malformed-tool", "non-object-schema", "invalid-schema", "dangling-reference", "refused-output-schema",
			"illegal-name", "illegal-parameter-name", "root-combinator"}, ExactRules}
}

func trueDescriptions() Criterion {
	return Criterion{"descriptions", "Every tool has a description, which owns up to its side effects",
		[]string{"missing-description", "placeholder-description", "hidden-side-effect", "lost-parameters"}, Notes}
}

func trueHints() Criterion {
	return Criterion{"true-hints", "No hint contradicts what its tool says that it does",
		[]string{"false-read-only", "false-non-destructive", "contradictory-hints", "contradictory-text"}, Notes}
}

func claudeDirectory() *Host {
	docs := Source{VendorDocs, "https://claude.com/docs/connectors/building/review-criteria", "2026-09"}
	return &Host{
		ID: "claude-directory", Name: "Claude's directory", Extends: "anthropic",
		Limits: append(
			rejecting(docs, NoTitle, NoEffectHint, NoDescription, MixedEffects, UnnamedAPI, RemoteInstructions,
				Promotion, ConversationInput),
			Limit{Check: NameLength, Max: 64, Outcome: RejectsServer, Source: docs}),
		Review: &Review{docs, []Criterion{
			soundDefinitions(),
			{"titles", "Every tool has a title", []string{"missing-title"}, ExactRules},
			{"hints", "Every tool has readOnlyHint or destructiveHint", []string{"incomplete-hints"}, ExactRules},
			trueHints(),
			{"names", "No name is longer than 64 characters", []string{"long-name"}, ExactRules},
			{
				"split", "Reads and changes are separate tools, and none takes any HTTP method",
				[]string{"mixed-effects"}, Notes,
			},
			{
				"named-api", "A tool that takes a free-form endpoint names or links its API", []string{"unnamed-api"},
				Person,
			},
			trueDescriptions(),
			noSteering(),
			{
				"no-promotion", "No name or description advertises, or orders that its tool be used",
				[]string{"self-promotion"}, Notes,
			},
			{"no-history", "No tool asks for the conversation", []string{"restricted-input"}, Person},
			{
				ID: "works", Text: "Every tool works as described, with errors that say what to do and replies of a " +
					"fair size",
			},
			{
				ID:   "sign-in",
				Text: "A server with accounts uses OAuth, and reviewers have a test account with data in it",
			},
			{
				ID:   "policies",
				Text: "The privacy policy and the documentation are public, and the API is yours to offer",
			},
		}},
	}
}

func chatGPT() *Host {
	docs := Source{VendorDocs, "https://developers.openai.com/apps-sdk/app-submission-guidelines", "2026-12"}
	return &Host{
		ID: "chatgpt", Name: "ChatGPT's directory", Extends: "openai",
		Limits: rejecting(docs, UnsetHint, NoDescription, RemoteInstructions, Promotion, ConversationInput,
			SecretInput),
		Review: &Review{docs, []Criterion{
			soundDefinitions(),
			{
				"hints", "Every tool sets readOnlyHint, destructiveHint and openWorldHint",
				[]string{"incomplete-hints"}, ExactRules,
			},
			trueHints(),
			{
				"names", "Names are unique, short enough, and say what their tools do", []string{
					"name-collision", "long-name", "vague-name",
				}, Notes,
			},
			trueDescriptions(),
			noSteering(),
			{
				"no-promotion", "No name or description advertises, or asks to be preferred",
				[]string{"self-promotion"}, Notes,
			},
			{
				"inputs", "No tool asks for the conversation, credentials, or card or identity numbers",
				[]string{"restricted-input"}, Person,
			},
			{ID: "works", Text: "Every tool works as described, and each hint has a justification in the submission"},
			{
				ID:   "least-data",
				Text: "Inputs and replies hold no more personal data than the task needs, and no precise location",
			},
			{ID: "sign-in", Text: "Reviewers have a demo account that needs no second factor"},
			{
				ID:   "policies",
				Text: "The developer is verified, the privacy policy is public, and any commerce is of an allowed kind",
			},
		}},
		Notes: []string{"The content security policy of an app's widgets is reviewed too, and is not checked."},
	}
}
