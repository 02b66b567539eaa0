package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/bundle/eval"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/project/stale"
)

// A review renders what project.Review found.
type review struct{ *project.Review }

// ReviewFormats returns the formats that Review takes.
func ReviewFormats() []string { return append(DiffFormats(), "sarif") }

// Review writes a review in one of ReviewFormats. SARIF holds every finding: code scanning works out which are new.
func Review(w io.Writer, format string, found *project.Review, options Options) error {
	r := review{found}
	var text string
	switch format {
	case "sarif":
		return lintSARIF(w, r.All, options)
	case "json":
		return JSON(w, r.asJSON())
	case "markdown":
		text = r.markdown("toolcrib", tableLimit(options.All))
	case "github":
		text = r.annotations() + r.outcomeText(term.Palette{})
	default:
		text = r.text(options)
	}
	_, err := io.WriteString(w, text)
	return err
}

type reviewJSON struct {
	Passed       bool                  `json:"passed"`
	Base         string                `json:"base"`
	Findings     []*lint.Finding       `json:"findings"`
	Known        int                   `json:"known_findings"`
	Diff         *diffJSON             `json:"diff"`
	Search       *project.SearchChange `json:"search"`
	Stale        []stale.Snapshot      `json:"stale_snapshots"`
	Suppressions []lint.Suppression    `json:"suppressions"`
}

func (r review) asJSON() reviewJSON {
	var changes *diffJSON
	if r.Diff != nil {
		changes = new(newDiffJSON(r.Diff))
	}
	return reviewJSON{!r.Fails(), r.Base, r.New.Findings, r.knownFindings(), changes, r.Search, r.Stale, r.Suppressions}
}

// knownFindings counts the findings that the base has too, as lint would show them.
func (r review) knownFindings() int {
	fresh := map[string]bool{}
	for _, f := range r.New.Findings {
		fresh[f.Fingerprint()] = true
	}
	known := 0
	for _, f := range r.All.Findings {
		if !fresh[f.Fingerprint()] {
			known++
		}
	}
	return known
}

// outcome gives one sentence or two for each part of the check. safe escapes the little that is untrusted.
func (r review) outcome(colours term.Palette, safe func(string) string) []string {
	lines := staleLines(r.Stale, colours, safe)
	if r.Diff == nil {
		return append(lines, lintOutcome(r.New, colours), "There is no base to compare with.")
	}
	counts := severityCounts(r.New, colours)
	findings := "No new findings"
	if counts != nil {
		findings = "New findings: " + strings.Join(counts, ", ")
	}
	known := r.knownFindings()
	if known > 0 {
		findings += " (" + term.Number(known) + " already in the base)"
	}
	lines = append(lines, findings+"."+fixableText(r.New))
	lines = append(lines, suppressionLines(r.Suppressions, safe)...)
	// A stale snapshot cannot vouch that nothing has changed.
	if len(r.Stale) == 0 || len(r.Diff.Changes) > 0 {
		lines = append(lines, diffOutcome(r.Diff, colours)...)
	}
	if r.Diff.OldTools == 0 {
		lines = append(lines, "The base has no catalog, so everything is new.")
	}
	s := r.Search
	switch {
	case s == nil:
	case s.Skipped != "":
		lines = append(lines, "Search was not checked, as "+safe(term.Cut(s.Skipped, longestMessage)))
	default:
		regressions := "no regressions"
		if len(s.Regressions) > 0 {
			regressions = colours.Red(term.Count(len(s.Regressions), "regression"))
		}
		lines = append(
			lines,
			fmt.Sprintf(
				"Search: %s; recall@%d was %.2f and is %.2f.",
				regressions,
				s.K,
				s.Before.Recall,
				s.After.Recall,
			),
		)
	}
	return lines
}

// suppressionLines names what a pull request has lint pass over, for its reviewer to judge.
func suppressionLines(added []lint.Suppression, safe func(string) string) []string {
	const mostShown = 20
	var lines []string
	for _, s := range added[:min(len(added), mostShown)] {
		tools := cmp.Or(strings.Join(s.Tools, ", "), "no tool")
		line := fmt.Sprintf("%s on %s (%s:%d): %s", s.Rule, tools, s.File, s.Line, cmp.Or(s.Reason, "no reason"))
		lines = append(lines, "New suppression of "+safe(term.Cut(line, longestMessage)))
	}
	if len(added) > mostShown {
		lines = append(lines, "And "+term.Count(len(added)-mostShown, "more suppression")+".")
	}
	return lines
}

func (r review) verdict() string {
	if r.Fails() {
		return "failed"
	}
	return "passed"
}

func (r review) outcomeText(colours term.Palette) string {
	return strings.Join(r.outcome(colours, term.Line), "\n") + "\n" + colours.Bold("The check "+r.verdict()+".") + "\n"
}

// regressionLines says what became of the tool that a query expects.
func regressionLines(lost eval.Regression) []string {
	fate := fmt.Sprintf("fell from rank %d to %d", lost.RankBefore, lost.Rank)
	switch {
	case lost.Absent == "missing":
		fate = "is gone"
	case lost.Absent != "":
		fate = "is now hidden from the query's caller"
	case lost.Rank == 0:
		fate = fmt.Sprintf("fell from rank %d out of the results", lost.RankBefore)
	}
	lines := []string{
		fmt.Sprintf(
			"%q expects %s, which %s",
			term.Cut(lost.Query, longestName),
			term.Cut(lost.Tool, longestName),
			fate,
		),
	}
	if len(lost.BeatenBy) > 0 {
		lines = append(lines, "found instead: "+term.Cut(strings.Join(lost.BeatenBy, ", "), longestMessage))
	}
	return lines
}

func queryPlace(s *project.SearchChange, lost eval.Regression) lint.Place {
	return lint.Place{Server: "search", Position: document.Position{File: s.File, Line: lost.Line, Column: 1}}
}

func (r review) annotations() string {
	commands := newAnnotations()
	commands.addStale(r.Stale)
	if r.Diff != nil {
		commands.addChanges(r.Diff)
	}
	for _, lost := range r.Search.Lost() {
		commands.add("error", queryPlace(r.Search, lost), "search-regression", regressionLines(lost))
	}
	commands.addFindings(r.New.Findings)
	return commands.String()
}

func (r review) text(options Options) string {
	var text strings.Builder
	shown := worstFirst(r.New.Findings)
	if !options.All {
		shown = shown[:min(len(shown), mostChangesShown)]
	}
	for _, f := range shown {
		writeFinding(&text, f, nil, options)
	}
	hidden := len(r.New.Findings) - len(shown)
	if hidden > 0 {
		text.WriteString(options.Palette.Dim("And "+term.Count(hidden, "more finding")+"; --all shows each.") + "\n\n")
	}
	for _, lost := range r.Search.Lost() {
		at := options.Palette.Bold(term.Lead(term.Line(queryPlace(r.Search, lost).String())))
		fmt.Fprintf(
			&text,
			"%s: %s: %s\n\n",
			at,
			options.Palette.Red("search regression"),
			strings.ReplaceAll(plainLines(regressionLines(lost)), "\n", "\n     = "),
		)
	}
	if r.Diff == nil {
		return text.String() + r.outcomeText(options.Palette)
	}
	text.WriteString(changesText(r.Diff, options))
	return text.String() + r.outcomeText(options.Palette) + diffAdvice(r.Diff, options.Palette)
}

// markdown gives each part a share of limit, and passes on what it does not use.
func (r review) markdown(title string, limit int) string {
	var page strings.Builder
	outcome := r.outcome(term.Palette{}, markdownText)
	page.WriteString("## " + title + ": " + r.verdict() + "\n\n- " + strings.Join(outcome, "\n- ") + "\n")
	var search string
	lost := r.Search.Lost()
	if len(lost) > 0 {
		search = "\n### Search regressions\n\n" + markdownTable(
			[]string{"Line", "Query"},
			len(lost),
			limit/5,
			func(i int) []string {
				return []string{term.Number(lost[i].Line), markdownLines(regressionLines(lost[i]))}
			},
		)
	}
	var findings string
	found := r.New.Findings
	if r.New.Fails(lint.Warning) || r.New.Fails(r.FailOn) {
		findings = "\n### New findings\n\n" + findingsTable(found, limit*2/5)
	} else if len(found) > 0 {
		findings = folded(term.Count(len(found), "new note"), findingsTable(found, limit/5))
	}
	page.WriteString(findings + search)
	if r.Diff != nil {
		page.WriteString(changeSections(r.Diff, limit-page.Len()))
	}
	return page.String()
}
