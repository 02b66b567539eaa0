package starter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

const effectsHeading = `# Effects inferred from each tool's name, description and parameters, with the evidence.
# Check each before you add it to toolcrib.yaml: there it overrides the server, and read and write need no approval.
# So every entry for read or write is commented out until you confirm it, as is any other that is in doubt.
`

// Effects returns an entry of the config for each tool whose effect the config does not yet give.
func Effects(c *catalog.Catalog) string {
	entries := map[string]int{}
	for _, tool := range c.Tools {
		entries[tool.ID]++
	}
	var text strings.Builder
	for _, server := range c.Servers {
		heading := "\n  # " + server.Name + "\n"
		for _, tool := range server.Tools {
			if tool.Name != "" && tool.Governance.Effect == "" {
				text.WriteString(heading + effectEntry(tool, infer.Tool(tool, c.Verbs), entries[tool.ID] > 1))
				heading = ""
			}
		}
	}
	if text.Len() == 0 {
		return "# The config already gives every tool its effect.\n"
	}
	key := "tools:"
	if !strings.Contains(text.String(), "\n  - ") {
		// A key with no value is an error in the config.
		key = "# tools:"
	}
	return effectsHeading + key + text.String()
}

// effectEntry comments the entry out unless it can only tighten. An entry for read or write waives approval, and keeps
// waiving it when the server later declares the tool destructive, so a person has to confirm it.
func effectEntry(tool *catalog.Tool, inferred infer.Inference, shared bool) string {
	declared := infer.Declared(tool)
	if gravity(tool.Governance.ServerEffect) > gravity(declared) {
		declared = tool.Governance.ServerEffect
	}
	effect, reason := inferred.Effect, inferred.Evidence.String()
	isUndeclared := declared == index.EffectUndeclared
	settled := false
	noted := notedChange(tool)
	switch {
	case gravity(noted) > gravity(effect) && gravity(noted) >= gravity(declared):
		// A tool's text can mislead a model, so its word is a reason for caution and settles nothing.
		effect, reason = noted, fmt.Sprintf("%s reads %q as a change", tool.Notes.Model, tool.Notes.Quote)
	case gravity(noted) > gravity(effect):
		effect, reason = declared, "the server's word; "+tool.Notes.Model+" also sees a change"
	case effect == index.EffectUnknown && isUndeclared:
		effect, reason = index.EffectDestructive, "no evidence, and the server declares nothing"
	case effect == index.EffectUnknown:
		effect, reason = declared, "no evidence beyond the server's word"
	case shared || strings.Contains(tool.ID, "*"):
		reason += "; but this would match other tools too"
	case gravity(effect) < gravity(declared):
		reason += "; but the server declares " + string(declared)
	case !isUndeclared && declared != effect:
		reason += "; the server declares " + string(declared)
		settled = inferred.Firm && effect == index.EffectDestructive
	case effect == index.EffectDestructive:
		settled = true
	case !isUndeclared:
		reason += "; the server declares the same"
	case effect == index.EffectWrite && !inferred.Firm:
		reason += "; but that is too little to rule out destructive"
	case !inferred.Firm:
		reason += "; but that is too little to rule out a change"
	default:
		reason += "; calls would no longer need approval"
	}
	entry := fmt.Sprintf("- {match: %s, effect: %s} # %s\n", scalar(tool.ID), effect, term.Line(reason))
	if !settled {
		return "  # " + entry
	}
	return "  " + entry
}

// notedChange returns the effect that the notes give a tool if it is more than a read, and otherwise "".
func notedChange(tool *catalog.Tool) index.Effect {
	if !tool.HasNotes() || tool.Notes.Effect == index.EffectRead {
		return ""
	}
	return tool.Notes.Effect
}

// gravity is -1 for an effect that is not stated.
func gravity(effect index.Effect) int {
	return slices.Index([]index.Effect{index.EffectRead, index.EffectWrite, index.EffectDestructive}, effect)
}
