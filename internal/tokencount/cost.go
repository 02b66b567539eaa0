package tokencount

// Cost is a figure in the audit's model, with what the providers would bill for the same thing.
type Cost struct {
	Tokens    int       `json:"tokens"`
	Estimates Estimates `json:"estimates"`
}

// Estimates holds a figure in the audit's Claude model, which is exact, and in the OpenAI model.
type Estimates struct {
	Claude int `json:"claude"`
	OpenAI int `json:"openai"`
}

// plus returns the sum of two costs.
func (c Cost) plus(other Cost) Cost {
	return Cost{
		c.Tokens + other.Tokens, Estimates{
			c.Estimates.Claude + other.Estimates.Claude, c.Estimates.OpenAI + other.Estimates.OpenAI,
		},
	}
}

// claudeBeside returns the Claude model whose figures go with this model's.
func (m Model) claudeBeside() Model {
	if m.IsClaude() {
		return m
	}
	return Claude
}

// Preload starts to load the vocabularies that an audit in this model needs, so that reading the tools need not wait
// for it.
func (m Model) Preload() { go m.textCost("") }

// cost takes one figure in this model and in those beside it.
func (m Model) cost(own int, figure func(Model) int) Cost {
	in := func(other Model) int {
		if other == m {
			return own
		}
		return figure(other)
	}
	return Cost{own, Estimates{Claude: in(m.claudeBeside()), OpenAI: in(OpenAI)}}
}

// definitionCost also reports whether every word was counted whole.
func (m Model) definitionCost(d Definition) (Cost, bool) {
	own := m.count(d, nil)
	return m.cost(own.tokens, func(other Model) int { return other.Count(d) }), own.whole
}

func (m Model) textCost(text string) Cost {
	own := m.Text(text)
	return m.cost(own, func(other Model) int {
		if m == O200k && other == OpenAI { // they share an encoding
			return own
		}
		return other.Text(text)
	})
}
