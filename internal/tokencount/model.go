// Package tokencount prices tool definitions in tokens: what they cost, why, and what would cost less.
package tokencount

import (
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/bpe"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

// Model is a way of counting: one of the constants, or a Claude or OpenAI model as its API spells it. The zero value
// counts as O200k.
type Model string

// The models.
const (
	// O200k and CL100k count a tool's compact JSON exactly, in one of OpenAI's encodings.
	O200k  Model = "o200k"
	CL100k Model = "cl100k"
	// Claude counts what Anthropic bills for claude-opus-5.
	Claude Model = "claude"
	// OpenAI estimates what OpenAI bills from GPT-4o on, and OpenAICL100k for GPT-3.5 and GPT-4.
	OpenAI       Model = "openai"
	OpenAICL100k Model = "openai-cl100k"
)

// Models returns the names to offer. ParseModel takes other names of the same families too.
func Models() []string {
	names := []string{string(O200k), string(CL100k), string(OpenAI), string(OpenAICL100k), string(Claude)}
	for _, known := range claudeModels {
		names = append(names, string(known.name))
	}
	return names
}

// ParseModel returns the model of that name, in any letter case.
func ParseModel(name string) (Model, error) {
	m := Model(strings.ToLower(strings.TrimSpace(name)))
	if m == O200k || m == CL100k || m.IsClaude() || m.rendersTypeScript() {
		return m, nil
	}
	return "", fmt.Errorf("toolcrib has no tokenizer for the model %q; name a Claude model from 3 on, an OpenAI "+
		"model from GPT-3.5 to GPT-5, or one of claude, openai, openai-cl100k, cl100k and o200k, which is a fair "+
		"guess for any other", name)
}

// openAIFamilies gives the way to count each family of OpenAI's models, by the encodings that tiktoken 0.14 gives them.
// The first that fits a name counts.
var openAIFamilies = []struct {
	prefix string
	model  Model
}{
	{"gpt-5", OpenAI}, {"gpt-4o", OpenAI}, {"chatgpt-4o", OpenAI}, {"gpt-4.1", OpenAI}, {"gpt-4.5", OpenAI},
	{"gpt-oss", OpenAI}, {"o1", OpenAI}, {"o3", OpenAI}, {"o4", OpenAI},
	{"gpt-4", OpenAICL100k}, {"gpt-3.5", OpenAICL100k}, {"gpt-35", OpenAICL100k},
}

// openAI returns OpenAI or OpenAICL100k for a model that is counted as one of those, and otherwise "".
func (m Model) openAI() Model {
	switch m {
	case "", O200k, CL100k, Claude:
		return ""
	case OpenAI, OpenAICL100k:
		return m
	}
	for _, family := range openAIFamilies {
		rest, hasPrefix := strings.CutPrefix(string(m), family.prefix)
		endsThere := rest == "" || rest[0] == '-' || rest[0] == '.'
		if hasPrefix && endsThere && strings.Trim(rest, "abcdefghijklmnopqrstuvwxyz0123456789.-") == "" {
			return family.model
		}
	}
	return ""
}

// DecodeNode reads a model's name in a config.
func (m *Model) DecodeNode(f *document.File, n *document.Node) (err error) {
	*m, err = ParseModel(n.Text)
	if err != nil {
		return f.Errorf(n, "%v", err)
	}
	return nil
}

// IsEstimate reports whether the model only comes near a provider's bill, or no recorded bill confirms it.
func (m Model) IsEstimate() bool {
	if m.IsClaude() {
		return !m.claude().confirmed
	}
	return m.rendersTypeScript()
}

// IsClaude reports whether the model counts what Anthropic bills.
func (m Model) IsClaude() bool { return m.claude() != nil }

func (m Model) rendersTypeScript() bool { return m.openAI() != "" }

// Overhead is what a request pays once for having any tools.
func (m Model) Overhead() int {
	switch {
	case m.IsClaude():
		return m.claude().overhead
	case m.rendersTypeScript():
		return openAIOverhead + m.Text(namespaceOpening) + m.Text(namespaceClosing)
	}
	return 0
}

// Text returns the cost of plain text.
func (m Model) Text(text string) int {
	return m.countWritten(func(dst []byte) []byte { return append(dst, text...) }).tokens
}

// Count returns the cost of one definition, without the Overhead. It is safe for concurrent use.
func (m Model) Count(d Definition) int { return m.count(d, nil).tokens }

// A tally is a count, and whether every word was short enough to be counted whole.
type tally struct {
	tokens int
	whole  bool
}

// count prices a definition as it would be after some edits to its schema.
func (m Model) count(d Definition, edits trim.Edits) tally {
	return m.countWritten(func(dst []byte) []byte {
		switch {
		case m.IsClaude():
			return d.appendFunction(dst, edits)
		case m.rendersTypeScript():
			return d.withSchema(edits.Apply(d.InputSchema)).appendTypeScript(dst)
		}
		return d.appendJSON(dst, edits)
	})
}

func (m Model) countWritten(write func(dst []byte) []byte) tally {
	return document.WithBuffer(write, func(text []byte) (counted tally) {
		switch {
		case m.IsClaude():
			return tally{m.claude().tokenizer().Count(text), true}
		case m == CL100k || m.openAI() == OpenAICL100k:
			counted.tokens, counted.whole = bpe.CL100k().Count(text)
		default:
			counted.tokens, counted.whole = bpe.O200k().Count(text)
		}
		return counted
	})
}
