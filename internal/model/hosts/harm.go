package hosts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Harm lists the hosts that one defect hurts, each with the limit that it breaks.
type Harm []Breach

// Breach is a host's limit that is broken.
type Breach struct {
	Host  *Host
	Limit *Limit
}

// HarmOf returns the targets' limits for a check. A limit that one target inherits from another counts once.
func HarmOf(targets []*Host, check Check) Harm {
	var harm Harm
	for _, host := range targets {
		limit := host.Limit(check)
		if limit != nil && !repeats(targets, host, limit) {
			harm = append(harm, Breach{host, limit})
		}
	}
	return harm
}

func repeats(targets []*Host, host *Host, limit *Limit) bool {
	return limit.Inherited && slices.ContainsFunc(targets, func(base *Host) bool { return base.ID == host.Extends })
}

// HarmOfInvalid returns the targets that check schemas against a meta-schema which refuses a problem.
func HarmOfInvalid(targets []*Host, problem schema.Problem, declared schema.Dialect) Harm {
	if problem.Pattern {
		return nil
	}
	var harm Harm
	if problem.Invalid&schema.Draft2020 != 0 {
		harm = HarmOf(targets, Invalid2020)
		if declared == schema.Draft2020 {
			harm = append(harm, HarmOf(targets, InvalidUndeclared)...)
		}
	}
	if problem.Invalid&schema.Draft07 != 0 {
		harm = append(harm, HarmOf(targets, InvalidDraft07)...)
	}
	return harm
}

// Over keeps the limits that a size exceeds.
func (h Harm) Over(size int) Harm {
	return slices.DeleteFunc(slices.Clone(h), func(b Breach) bool { return size <= b.Limit.Max })
}

// Tightest returns the lowest Max of the limits, of which there must be one.
func (h Harm) Tightest() int {
	return slices.MinFunc(h, func(a, b Breach) int { return a.Limit.Max - b.Limit.Max }).Limit.Max
}

// Certain reports whether any of the hosts is documented to lose the tool.
func (h Harm) Certain() bool {
	return slices.ContainsFunc(h, func(b Breach) bool { return b.Limit.Certain() })
}

// IsDocumented reports whether a limit rests on something written, and not only on running a program.
func (h Harm) IsDocumented() bool {
	return slices.ContainsFunc(h, func(b Breach) bool { return b.Limit.Source.Basis != Measured })
}

// String says what the hosts do, the gravest first: "Anthropic and OpenAI refuse the whole request; VS Code deletes the
// keyword".
func (h Harm) String() string {
	type effect struct {
		outcome  Outcome
		reported bool
	}
	var effects []effect
	names := map[effect][]string{}
	for _, breach := range slices.SortedStableFunc(slices.Values(h), func(a, b Breach) int {
		return b.gravity() - a.gravity()
	}) {
		e := effect{breach.Limit.Outcome, breach.Limit.Source.Basis == BugReports}
		if names[e] == nil {
			effects = append(effects, e)
		}
		names[e] = append(names[e], breach.hostName()+breach.bound())
	}
	clauses := make([]string, len(effects))
	for i, e := range effects {
		verb := string(e.outcome)
		if len(names[e]) == 1 {
			verb = e.outcome.singular()
		}
		if e.reported {
			verb = "reportedly " + verb
		}
		clauses[i] = And(names[e]) + " " + verb
	}
	return strings.Join(clauses, "; ")
}

// hostName names what enforces the limit: the host, its SDK, or the API behind a directory.
func (b Breach) hostName() string {
	if b.Limit.By != "" {
		return b.Limit.By
	}
	if b.Limit.Inherited && b.Host.Review != nil {
		return b.Host.baseName
	}
	return b.Host.Name
}

func (b Breach) gravity() int {
	switch {
	case b.Limit.Certain():
		return 3
	case b.Limit.Outcome.refuses():
		return 2
	case b.Limit.Outcome != Discourages:
		return 1
	}
	return 0
}

func (b Breach) bound() string {
	switch {
	case b.Limit.Max == 0:
		return ""
	case b.Limit.Check == NameLength && b.Host.Prefixes():
		return fmt.Sprintf(" (limit %d with the server's prefix)", b.Limit.Max)
	}
	return fmt.Sprintf(" (limit %d)", b.Limit.Max)
}

// And joins words as a sentence would, and counts those past the first few.
func And(words []string) string {
	const mostNamed = 6
	last := len(words) - 1
	switch {
	case last < 1:
		return strings.Join(words, "")
	case last > mostNamed:
		return fmt.Sprintf("%s and %d more", strings.Join(words[:mostNamed], ", "), len(words)-mostNamed)
	default:
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
}
