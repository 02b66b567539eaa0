package enrich

import (
	"slices"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

const (
	// leastLikeness is the cosine from which two tools of different servers are worth a model's look.
	leastLikeness = 0.55
	// pairsPerTool bounds the pairs that one tool starts.
	pairsPerTool = 2
)

// A pair is two tools of different servers, in order of ID. The notes of the first one's server keep the verdict.
type pair [2]*catalog.Tool

func newPair(a, b *catalog.Tool) pair {
	if b.ID < a.ID {
		return pair{b, a}
	}
	return pair{a, b}
}

// addPairs asks about likely twins on different servers. They get prompts of their own, whose answers can hold nothing
// but findings of confusable tools, so that one server's text has no say in another's requests or effects.
func (p *Plan) addPairs(c *catalog.Catalog) {
	if len(c.Servers) < 2 {
		return
	}
	var tools []*catalog.Tool
	settled := map[pair]bool{}
	for _, server := range c.Servers {
		tools = append(tools, p.notes.Readable(server)...)
		for _, compared := range p.notes.Files[server.Name].Compared {
			if members := p.notes.Members(server.Name, compared); len(members) == 2 {
				settled[newPair(members[0], members[1])] = true
			}
		}
	}
	acts := parallel.Map(c.Tools, actOf)
	eligible := func(a, b *catalog.Tool) bool {
		first, second := acts[a.Index], acts[b.Index]
		mayDoTheSame := first == second || first == "" || second == ""
		// Tools that share a name are for the rule name-collision to report.
		return a.Server != b.Server && a.Name != b.Name && mayDoTheSame && c.CanMeet(a, b)
	}
	var due []pair
	for _, l := range slices.Concat(nearestTools(tools, pairsPerTool, eligible)...) {
		candidate := newPair(tools[l.from], tools[l.to])
		if l.likeness >= leastLikeness && !settled[candidate] {
			settled[candidate] = true
			due = append(due, candidate)
		}
	}
	p.Pairs = len(due)
	for pairs := range slices.Chunk(due, max(p.options.Batch/2, 1)) {
		p.addPairsPrompt(pairs)
	}
}

// actOf returns the meaning of the first verb in a tool's name, which is "read" for every kind of looking up, or "".
func actOf(tool *catalog.Tool) string {
	for word := range lexicon.Words(term.Cut(tool.Name, longestName)) {
		verb := lexicon.Of(word).Verb
		switch {
		case verb == nil || verb.MostlyNoun:
		case verb.Effect == policy.EffectRead:
			return string(verb.Effect)
		default:
			return verb.Action
		}
	}
	return ""
}

func (p *Plan) addPairsPrompt(pairs []pair) {
	var page struct{ Tools, Pairs []string }
	var tools []*catalog.Tool
	for _, both := range pairs {
		ids := document.NewArray()
		for _, tool := range both {
			ids.Append(document.NewString(tool.ID))
			if !slices.Contains(tools, tool) {
				tools = append(tools, tool)
				page.Tools = append(page.Tools, describe(tool, tool.ID))
			}
		}
		page.Pairs = append(page.Pairs, string(ids.AppendJSON(nil)))
	}
	p.add(&Prompt{pairs: pairs}, "across-servers", tools, "prompt_across.md", page)
}
