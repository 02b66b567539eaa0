package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

// SearchJSON writes the answer to a query as JSON.
func SearchJSON(w io.Writer, query string, answer index.Answer) error {
	return JSON(w, struct {
		Query string `json:"query"`
		index.Answer
	}{query, answer})
}

// SearchText writes a line for each result, and under it the explanation if there is one.
func SearchText(w io.Writer, answer index.Answer, palette term.Palette) error {
	var text strings.Builder
	rows := make([][]string, len(answer.Results))
	for i, result := range answer.Results {
		summary := term.Line(result.Summary)
		if result.Deprecated != "" {
			summary = palette.Yellow("(deprecated) ") + summary
		}
		rows[i] = []string{
			fmt.Sprintf("%.2f", result.Score), palette.Bold(term.Line(result.ID)), term.Line(string(result.Effect)),
			summary,
		}
	}
	for i, line := range strings.SplitAfter(term.Table(rows, 0), "\n")[:len(rows)] {
		text.WriteString(line)
		explanation := answer.Results[i].Explanation
		if explanation != nil {
			text.WriteString(explanationText(explanation, palette))
		}
	}
	if len(rows) == 0 {
		text.WriteString("No tool matches.\n")
	}
	switch {
	case len(answer.Unmet) > 0 && len(rows) > 0:
		text.WriteString(palette.Yellow("Weak fit") + " for: " + term.List(answer.Unmet, 10) + "\n")
	case answer.Fit == index.FitWeak:
		text.WriteString(palette.Yellow("Weak fit") + ": these are only the nearest, and may all be wrong.\n")
	}
	if len(answer.Unmatched) > 0 {
		text.WriteString("No tool mentions: " + term.List(answer.Unmatched, 10) + "\n")
	}
	if len(answer.Domains) > 0 && len(rows) == 0 {
		const mostDomains = 40
		domains := make([]string, len(answer.Domains))
		for i, domain := range answer.Domains {
			domains[i] = fmt.Sprintf("%s (%s)", term.Line(domain.Name), term.Number(domain.Tools))
		}
		text.WriteString("Domains: " + term.List(domains, mostDomains) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func explanationText(e *index.Explanation, palette term.Palette) string {
	var rows [][]string
	add := func(figure, what, detail string) {
		rows = append(rows, []string{"    ", figure, term.Line(what), palette.Dim(term.Line(detail))})
	}
	if e.Named != "" {
		how := map[string]string{
			"id": "is the tool's ID", "name": "is the tool's name", "mention": "mentions the tool's name",
			"spelling": "is the tool's name, spelled another way", "typo": "is the tool's name, but for a typo",
		}
		add("first", "named", "the query "+how[e.Named])
	}
	for _, match := range e.Terms {
		detail := "in " + strings.Join(match.Fields, ", ")
		if match.Typed != "" {
			detail += fmt.Sprintf(" (%s of %q)",
				strings.NewReplacer("typo", "correction", "related", "relative").Replace(match.Relation), match.Typed)
		}
		add(fmt.Sprintf("+%.2f", match.Score), match.Term, detail)
	}
	if e.NameBonus >= 0.005 {
		add(fmt.Sprintf("+%.2f", e.NameBonus), "name", "for the share of the tool's name that the query holds")
	}
	if e.ServiceBonus >= 0.005 {
		add(fmt.Sprintf("+%.2f", e.ServiceBonus), "server", "for how well its server's best tools match")
	}
	if e.Allowance >= 0.005 {
		add(fmt.Sprintf("+%.2f", e.Allowance), "allowance", "for having no examples, where other tools have some")
	}
	if e.Similarity != nil {
		add(fmt.Sprintf("=%.2f", e.Text), "meaning",
			fmt.Sprintf("cosine %.2f, fused with %.2f by words", *e.Similarity, e.Words))
	}
	for _, signal := range e.Signals {
		add(fmt.Sprintf("×%.2f", signal.Factor), signal.Name, signal.Reason)
	}
	return term.Table(rows, 1)
}
