package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/project/stale"
)

// DiffFormats returns the formats that Diff takes.
func DiffFormats() []string { return []string{"text", "json", "markdown", "github"} }

// Diff writes a comparison in one of DiffFormats.
func Diff(w io.Writer, format string, comparison *project.Comparison, options Options) error {
	result, plain := comparison.Result, term.Palette{}
	var text string
	switch format {
	case "json":
		return JSON(w, struct {
			Passed bool `json:"passed"`
			diffJSON
			Stale []stale.Snapshot `json:"stale_snapshots,omitempty"`
		}{!comparison.Fails(), newDiffJSON(result), comparison.Stale})
	case "markdown":
		outcome := append(staleLines(comparison.Stale, plain, markdownText), diffOutcome(result, plain)...)
		text = "## toolcrib diff\n\n" + strings.Join(outcome, " ") + "\n"
		text += changeSections(result, tableLimit(options.All))
	case "github":
		commands := newAnnotations()
		commands.addStale(comparison.Stale)
		commands.addChanges(result)
		text = commands.String() + strings.Join(diffOutcome(result, plain), "\n") + "\n"
	default:
		// A stale snapshot cannot show that nothing has changed.
		if len(comparison.Stale) == 0 || len(result.Changes) > 0 {
			text = diffText(result, options)
		}
		for _, line := range staleLines(comparison.Stale, options.Palette, term.Line) {
			text += line + "\n"
		}
	}
	_, err := io.WriteString(w, text)
	return err
}

// staleLines gives a line for each snapshot. escape makes its file names safe for the format.
func staleLines(snapshots []stale.Snapshot, colours term.Palette, escape func(string) string) (lines []string) {
	for _, snapshot := range snapshots {
		lines = append(lines, colours.Red(escape(snapshot.String())))
	}
	return lines
}

func (a *annotations) addStale(snapshots []stale.Snapshot) {
	for _, snapshot := range snapshots {
		at := lint.Place{Server: snapshot.Server, Position: document.Position{File: snapshot.Files[0]}}
		a.add("error", at, stale.Rule.ID, []string{snapshot.String()})
	}
}

type diffJSON struct {
	Summary struct {
		OldTools int `json:"old_tools"`
		NewTools int `json:"new_tools"`
		Breaking int `json:"breaking"`
		Risky    int `json:"risky"`
		Safe     int `json:"safe"`
		Accepted int `json:"accepted"`
	} `json:"summary"`
	Bump    string         `json:"bump"`
	Tokens  diff.Tokens    `json:"tokens"`
	Changes []*diff.Change `json:"changes"`
}

func newDiffJSON(r *diff.Result) diffJSON {
	j := diffJSON{Bump: r.Bump(), Tokens: r.Tokens, Changes: r.Changes}
	j.Summary.OldTools, j.Summary.NewTools, j.Summary.Accepted = r.OldTools, r.NewTools, r.Accepted()
	j.Summary.Breaking = r.Count(diff.Breaking)
	j.Summary.Risky = r.Count(diff.Risky)
	j.Summary.Safe = r.Count(diff.Safe)
	return j
}

func changePlace(change *diff.Change) lint.Place {
	return lint.Place{Server: change.Server, Tool: change.Tool, Position: change.At}
}

func levelColour(level diff.Level, colours term.Palette) func(string) string {
	switch level {
	case diff.Breaking:
		return colours.Red
	case diff.Risky:
		return colours.Yellow
	default:
		return colours.Green
	}
}

// diffOutcome gives the closing sentences: the changes, the tokens and the version.
func diffOutcome(r *diff.Result, colours term.Palette) []string {
	var counts []string
	for _, level := range []diff.Level{diff.Breaking, diff.Risky, diff.Safe} {
		if n := r.Count(level); n > 0 {
			counts = append(counts, levelColour(level, colours)(term.Number(n)+" "+string(level)))
		}
	}
	if n := r.Accepted(); n > 0 {
		counts = append(counts, term.Number(n)+" accepted")
	}
	if counts == nil {
		return []string{"No changes to " + term.Count(r.NewTools, "tool") + ".", tokenOutcome(r.Tokens, colours)}
	}
	return []string{
		fmt.Sprintf("%s: %s.", term.Count(len(r.Changes), "change"), strings.Join(counts, ", ")),
		tokenOutcome(r.Tokens, colours), "Suggested version bump: " + r.Bump() + ".",
	}
}

func tokenOutcome(t diff.Tokens, colours term.Palette) string {
	outcome := fmt.Sprintf("Tokens (%s): %s", t.Model, tokenChange(t.Old, t.New))
	if t.Exceeded != "" {
		outcome += ", " + colours.Red("more than the allowed growth of "+t.Exceeded)
	}
	if t.Claude != nil {
		outcome += ". For Claude: " + tokenChange(t.Claude.Old, t.Claude.New)
	}
	return outcome + "."
}

func tokenChange(old, now int) string {
	if old == now {
		return term.Number(now) + ", as before"
	}
	change := signedNumber(now - old)
	if old > 0 {
		change += fmt.Sprintf(", %+.1f%%", 100*float64(now-old)/float64(old))
	}
	return fmt.Sprintf("%s to %s (%s)", term.Number(old), term.Number(now), change)
}

func signedNumber(n int) string {
	if n > 0 {
		return "+" + term.Number(n)
	}
	return term.Number(n)
}

// changeLines gives a change's message and what explains it, each as one line.
func changeLines(change *diff.Change) []string {
	lines := []string{term.Cut(change.Message, longestMessage)}
	if change.Kind != "tool-renamed" && change.Old+change.New != "" {
		old, now := differingParts(change.Old, change.New)
		if old != "" {
			lines = append(lines, "was: "+old)
		}
		if now != "" {
			lines = append(lines, "now: "+now)
		}
	}
	if change.Accepted != "" {
		lines = append(lines, "accepted: "+term.Cut(strings.TrimSpace(change.Accepted), longestMessage))
	}
	return lines
}

// differingParts cuts two texts down to where they differ, so a sentence added at the end of a long one is seen.
func differingParts(before, after string) (old, now string) {
	const context, longest = 30, 240
	a, b := []rune(strings.Join(strings.Fields(before), " ")), []rune(strings.Join(strings.Fields(after), " "))
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for tail < min(len(a), len(b))-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	part := func(text []rune) string {
		lead, trail := "", ""
		if tail > 2*context {
			text, trail = text[:len(text)-tail+context], "…"
		}
		if head > 2*context {
			text, lead = text[head-context:], "…"
		}
		return term.Cut(lead+string(text)+trail, longest)
	}
	return part(a), part(b)
}

func levelName(change *diff.Change) string {
	if change.Accepted != "" {
		return "accepted"
	}
	return string(change.Level)
}

// addChanges annotates what needs a look: safe and accepted changes would crowd out the rest.
func (a *annotations) addChanges(r *diff.Result) {
	if r.Tokens.Exceeded != "" {
		a.add("error", lint.Place{}, "token-growth", []string{tokenOutcome(r.Tokens, term.Palette{})})
	}
	for _, entry := range diffEntries(r, false) {
		if r.Blocks(entry.Change) {
			a.add("error", changePlace(entry.Change), entry.Kind, entry.lines())
		} else if entry.Accepted == "" && entry.Level != diff.Safe {
			a.add("warning", changePlace(entry.Change), entry.Kind, entry.lines())
		}
	}
}
