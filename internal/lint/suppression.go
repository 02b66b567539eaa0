package lint

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A Suppression is a comment beside a tool that leaves out one rule's findings on it, as an Ignore does.
type Suppression struct {
	Rule string `json:"rule"`
	// Tools holds the ID of the tool in each server that has it. It is empty if the comment is beside no tool.
	Tools  []string `json:"tools"`
	Reason string   `json:"reason"`
	document.Position
	Source *document.File `json:"-"`
	// Code is the text just around the comment, which tells it from others that are worded alike.
	Code string `json:"-"`
	// IsKnown says that a fault in the comment is not to be reported, as the base of a review has it too.
	IsKnown bool `json:"-"`
}

// reportUnusedSuppression says why a comment has suppressed nothing.
func (p *Pass) reportUnusedSuppression(s *Suppression) {
	report := func(format string, args ...any) *Finding {
		detail := slices.Concat([]string{s.Rule}, s.Tools)
		return p.report(Place{Position: s.Position, Source: s.Source}, format, args).
			WithDetail(strings.Join(detail, " "))
	}
	switch {
	case s.IsKnown:
	case p.known.Lookup(s.Rule) == nil:
		report("%v", suggest.Unknown("rule", s.Rule, p.known.IDs())).WithHelp("toolcrib rules lists them")
	case s.Reason == "":
		report("this comment gives no reason, so it does not ignore %s", s.Rule).
			WithHelp("say why after the bracket: toolcrib: ignore[%s] REASON", s.Rule)
	case len(s.Tools) == 0:
		report("this comment is beside no tool, so it does not ignore %s", s.Rule).
			WithHelp("put it inside the tool's definition, or on the line above that")
	case p.enabled(s.Rule) != nil:
		report("no %s finding on %s is left to ignore", s.Rule, s.Tools[0]).WithHelp("delete this comment")
	}
}
