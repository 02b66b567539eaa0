package tokencount

// Cost is a figure in the audit's model, with what the providers would bill for the same thing.
type Cost struct {
	Tokens    int       `json:"tokens"`
	Estimates Estimates `json:"estimates"`
}

// Estimates holds a figure in the Claude and OpenAI models.
type Estimates struct {
	Claude int `json:"claude"`
	OpenAI int `json:"openai"`
}

// plus returns the sum of two costs.
func (c Cost) plus(other Cost) Cost {
	return Cost{c.Tokens + other.Tokens, Estimates{c.Estimates.Claude + other.Estimates.Claude, c.Estimates.OpenAI + other.Estimates.OpenAI}}
}

// definitionCost also reports whether every word was counted whole.
func (m Model) definitionCost(d Definition) (Cost, bool) {
	cost, whole := m.cost(d.compactJSON())
	cost.Estimates.OpenAI = OpenAI.Count(d)
	switch m {
	case OpenAI:
		cost.Tokens = cost.Estimates.OpenAI
	case OpenAICL100k:
		cost.Tokens = m.Count(d)
	}
	return cost, whole
}

func (m Model) textCost(text string) Cost {
	cost, _ := m.cost(text)
	return cost
}

// cost prices text in three models while counting it only once, where they share an encoding.
func (m Model) cost(text string) (Cost, bool) {
	o200k, whole := O200k.count(text)
	cost := Cost{o200k, Estimates{Claude: claudeTokens(text, o200k), OpenAI: o200k}}
	switch m {
	case Claude:
		cost.Tokens = cost.Estimates.Claude
	case CL100k, OpenAICL100k:
		cost.Tokens, whole = m.count(text)
	}
	return cost, whole
}
