package rules

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

// fewestRepeats is how many findings of a cause it takes to report them as one.
const fewestRepeats = 3

// oncePerServer is the Cause of a rule that gives a server one finding, however many of its tools have the fault.
func oncePerServer(say func(findings []*lint.Finding, tools int) string) *lint.Cause {
	return &lint.Cause{Fewest: 2, Say: say}
}

// bundledActions is the choice to have one tool for each object, and to let an argument say what to do with it.
// says words what the findings have in common, to follow "12 tools".
func bundledActions(says string) *lint.Cause {
	return &lint.Cause{
		ID: "bundled-actions", Fewest: fewestRepeats, Rule: "vague-name",
		Help: "make a tool of each action, named with its verb and with its own hints; start by splitting the reads " +
			"from the changes",
		Say: func(findings []*lint.Finding, tools int) string {
			message := fmt.Sprintf("%s %s: %s", term.Count(tools, "tool"), says, foldedToolNames(findings))
			if findings[0].Rule != "vague-name" {
				return message
			}
			undeclared := countOf(findings, "undeclared-side-effect")
			if undeclared > 0 {
				message += fmt.Sprintf("; in %d a change is not declared by hints", undeclared)
			}
			mixed := countOf(findings, "mixed-effects")
			if mixed > 0 {
				message += fmt.Sprintf("; in %d a host cannot allow a read without allowing a deletion", mixed)
			}
			hidden := countOf(findings, "hidden-side-effect")
			if hidden > 0 {
				message += fmt.Sprintf("; in %d the description leaves out a change that the tool can make", hidden)
			}
			return message
		},
	}
}

// repeated is a cause, such as the choice of a generator, whose findings differ only in where they are.
func repeated(id string) *lint.Cause {
	return &lint.Cause{ID: id, Fewest: fewestRepeats, Say: func(findings []*lint.Finding, tools int) string {
		return fmt.Sprintf("%s (%s like this in %s)",
			findings[0].Message, term.Count(len(findings), "place"), term.Count(tools, "tool"))
	}}
}

// manyTools is a cause that leaves many tools with one lack, which says words to follow "12 tools".
func manyTools(id, says string, harm hosts.Harm) *lint.Cause {
	return &lint.Cause{ID: id, Fewest: fewestRepeats, Say: func(findings []*lint.Finding, tools int) string {
		return fmt.Sprintf("%s %s (%s): %s", term.Count(tools, "tool"), says, foldedToolNames(findings), harm)
	}}
}

func countOf(findings []*lint.Finding, rule string) int {
	count := 0
	for _, f := range findings {
		if f.Rule == rule {
			count++
		}
	}
	return count
}

// foldedToolNames lists the first few tools of a folded finding.
func foldedToolNames(findings []*lint.Finding) string {
	var names []string
	for _, f := range findings {
		if f.Rule == findings[0].Rule {
			names = append(names, f.Tool)
		}
	}
	return term.List(slices.Compact(names), 3)
}
