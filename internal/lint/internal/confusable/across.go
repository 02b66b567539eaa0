package confusable

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// JobOf returns a key for what a tool does: the action and objects of its name, and the arguments that it requires.
// It is "" if the name says too little. The key is all that Across needs of the tool's schema.
func JobOf(t *reading.Tool) string {
	p := newProfile(t, nil, nil)
	if p.action == "" || len(p.name.Objects) == 0 || t.Source.Governance.Demands.AppOnly {
		return ""
	}
	parts := []string{meaningKey(p)}
	if p.name.Many {
		parts = append(parts, "many")
	}
	required := t.Source.InputSchema.Get("required").Strings()
	for i, name := range required {
		required[i] = words.Key(name)
	}
	slices.Sort(required)
	return strings.Join(append(parts, required...), "\x00")
}

// Across returns the confusable tools among those of several servers that have one job. It asks for more than Within,
// as two products' list_users are two jobs: the openings must have the very same terms, so that neither names a
// product.
func (f Finder) Across(sameJob []*catalog.Tool) []Group {
	var profiles []*profile
	seen := map[string]bool{}
	for _, t := range sameJob {
		// Tools with one name are a collision, which has a rule of its own.
		key := words.Key(t.Name)
		if !seen[key] {
			seen[key] = true
			profiles = append(profiles, &profile{Tool: t, cachedArguments: new(arguments)})
		}
	}
	if len(profiles) < 2 {
		return nil
	}
	for _, p := range profiles {
		var vocabulary reading.Vocabulary
		p.cachedOpening = new(vocabulary.Sentence(vocabulary.OpeningText(p.Tool, nil)))
	}
	terms := func(p *profile) string { return strings.Join(slices.Sorted(slices.Values(p.opening().Terms)), " ") }
	return f.groupEquals(profiles, Synonyms, terms, func(a, b *profile) bool {
		return a.Server != b.Server && !contrast(a, b)
	})
}
