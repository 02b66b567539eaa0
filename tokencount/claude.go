package tokencount

import (
	"math"
	"strings"
)

// ClaudeModel is the model whose API counts the Claude estimate was fitted to.
const ClaudeModel = "claude-opus-5"

// claudeOverhead is Anthropic's documented cost of having tools, with tool_choice auto.
const claudeOverhead = 286

// Claude's tokenizer is not public. These weights are a least-squares fit of the relative
// error on 20 real servers; docs/tokens.md has the data and the leave-one-out error.
const (
	claudePerToken = 1.376
	// Anthropic spaces the JSON out, which splits the punctuation that o200k joins around a key.
	claudePerKey = 2.318
	// Capitals, in camelCase and in shouted words, split words that o200k keeps whole.
	claudePerCapital = 0.896
)

func claudeTokens(text string, o200k int) int {
	capitals := 0
	for i := range len(text) {
		if 'A' <= text[i] && text[i] <= 'Z' {
			capitals++
		}
	}
	keys := strings.Count(text, `":`)
	// The conversions forbid fused multiplication, which would round differently on some processors.
	return int(math.Round(float64(claudePerToken*float64(o200k)) + float64(claudePerKey*float64(keys)) + float64(claudePerCapital*float64(capitals))))
}
