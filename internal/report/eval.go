package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/bundle/eval"
)

// Eval is everything that index eval reports.
type Eval struct {
	// OwnSummaries says that the queries are the tools' own summaries, which is the weaker check.
	OwnSummaries bool `json:"own_summaries"`
	// Failures says why the gate failed, if it did.
	Failures []string         `json:"failures"`
	Against  *eval.Comparison `json:"against,omitempty"`
	*eval.Result
}

// JSON writes the report as JSON.
func (e Eval) JSON(w io.Writer) error {
	return JSON(w, struct {
		Passed bool `json:"passed"`
		Eval
	}{len(e.Failures) == 0, e})
}

// Text writes each miss, then the regressions, the figures and the verdict.
func (e Eval) Text(w io.Writer, palette term.Palette) error {
	var text strings.Builder
	misses := 0
	for _, outcome := range e.Queries {
		if !outcome.Miss {
			continue
		}
		text.WriteString(palette.Yellow("miss: ") + quotedQuery(outcome.Query, outcome.Line, palette))
		if outcome.ExpectsNothing() {
			fmt.Fprintf(&text, "  expected nothing, but %s is called a good fit\n\n", term.Line(outcome.Results[0]))
			continue
		}
		misses++
		for _, expected := range outcome.Expected {
			if !expected.Within(e.K) {
				fmt.Fprintf(&text, "  expected %s: %s\n", term.Line(expected.Tool), e.standing(expected))
			}
		}
		text.WriteString(beatenBy(outcome.Top(e.K)))
	}
	if e.Against != nil {
		for _, r := range e.Against.Regressions {
			text.WriteString(palette.Red("pushed out: ") + quotedQuery(r.Query, r.Line, palette))
			fmt.Fprintf(&text, "  %s was at rank %d; now %s\n%s",
				term.Line(r.Tool), r.RankBefore, e.standing(r.Expected), beatenBy(r.BeatenBy))
		}
	}
	text.WriteString(e.figures())
	how := "by words"
	if e.ByMeaning {
		how += " and meaning"
	}
	fmt.Fprintf(&text, "\nSearched %s: %s of %s found every expected tool in the top %d.\n",
		how, term.Number(len(e.Queries)-e.Unanswerable-misses), term.Number(len(e.Queries)-e.Unanswerable), e.K)
	if e.Unanswerable > 0 {
		fmt.Fprintf(&text, "Of the %s that expected nothing, %.1f%% were answered as weak or none.\n",
			term.Number(e.Unanswerable), 100*e.Doubted)
	}
	if e.OwnSummaries {
		text.WriteString("Each query was a tool's own summary. That is the weaker check: give --queries what users " +
			"really ask.\n")
	}
	for _, failure := range e.Failures {
		text.WriteString(palette.Red("failed: ") + term.Line(failure) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func quotedQuery(query string, line int, palette term.Palette) string {
	const longest = 160
	quoted := palette.Bold(`"` + term.Line(term.Cut(query, longest)) + `"`)
	if line > 0 {
		quoted += palette.Dim(fmt.Sprintf(" (line %d)", line))
	}
	return quoted + "\n"
}

func (e Eval) standing(expected eval.Expected) string {
	switch {
	case expected.Absent == "missing":
		return "not in the bundle"
	case expected.Absent == "hidden":
		return "hidden from this caller"
	case expected.Rank == 0:
		return fmt.Sprintf("not in the top %d", max(e.K, 10))
	}
	return fmt.Sprintf("at rank %d", expected.Rank)
}

func beatenBy(ids []string) string {
	if len(ids) == 0 {
		return "  nothing matched\n\n"
	}
	return "  beaten by " + term.Line(strings.Join(ids, ", ")) + "\n\n"
}

func (e Eval) figures() string {
	rows := [][]string{{fmt.Sprintf("recall@%d", e.K)}, {"nDCG@10"}, {"MRR"}, {"empty answers"}, {"tokens a query"}}
	addColumn := func(m eval.Metrics) {
		for i, share := range []float64{m.Recall, m.NDCG, m.MRR, m.Empty} {
			rows[i] = append(rows[i], fmt.Sprintf("%.1f%%", 100*share))
		}
		rows[4] = append(rows[4], term.Number(int(math.Round(m.Tokens))))
	}
	if e.Against == nil {
		addColumn(e.Metrics)
		return term.Table(rows, 1)
	}
	addColumn(e.Against.Before)
	addColumn(e.Metrics)
	return term.Table(append([][]string{{"", "before", "now"}}, rows...), 1, 2)
}
