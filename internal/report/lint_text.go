package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
)

func init() { registerLintFormat("text", lintText) }

const (
	// Of more findings than this with one cause on one server, the text shows the first in full and names the rest.
	mostRepeats = 3
	mostNamed   = 6
	// Characters of the source line on either side of the caret.
	excerptLimit = 60
	// With more findings than this, the summary counts them by rule.
	fewFindings = 12
)

// A likeness is what findings must share for the text to show one and only name the rest.
type likeness struct {
	rule, server, help string
	severity           lint.Severity
	// peers are the other servers that have a tool of the same name.
	peers string
}

// likenessOf reports false for a finding about a pair or group, since naming it would hide its other members.
// A name that several servers share is an exception: the other members have that name too.
func likenessOf(f *lint.Finding) (likeness, bool) {
	like := likeness{rule: f.Rule, server: f.Server, help: f.Help, severity: f.Severity}
	if f.Detail != rules.AcrossServers {
		return like, len(f.Related) == 0
	}
	peers := make([]string, len(f.Related))
	for i := range f.Related {
		peers[i] = f.Related[i].Server
	}
	like.peers = strings.Join(slices.Compact(peers), "/")
	return like, true
}

func lintText(w io.Writer, result *lint.Result, options Options) error {
	var text strings.Builder
	folded := false
	for i, alike := range lint.GroupBy(result.Findings, likenessOf) {
		f := result.Findings[i]
		switch {
		case options.All || len(alike) <= mostRepeats:
			writeFinding(&text, f, nil, options)
		case f == alike[0]:
			writeFinding(&text, f, alike[1:], options)
			folded = true
		}
	}
	if len(result.Findings) > fewFindings {
		text.WriteString(countsByRule(result.Findings, options.Palette) + "\n")
	}
	text.WriteString(lintOutcome(result, options.Palette) + "\n")
	if folded {
		text.WriteString(options.Palette.Dim("Repeats are folded; --all shows each.") + "\n")
	}
	for _, list := range result.Checklists {
		writeChecklist(&text, list, options.Palette)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func writeFinding(text *strings.Builder, f *lint.Finding, repeats []*lint.Finding, options Options) {
	colours := options.Palette
	paint := severityColour(f.Severity, colours)
	fmt.Fprintf(text, "%s: %s: %s\n", colours.Bold(term.Lead(term.Line(heading(f.Place)))),
		paint(fmt.Sprintf("%s[%s]", f.Severity, f.Rule)), term.Line(f.Message))
	number := fmt.Sprintf("%4d", f.Line)
	margin := strings.Repeat(" ", len(number))
	writeExcerpt(text, f, number, colours)
	note := func(label, body string) {
		if body != "" {
			fmt.Fprintf(text, "%s %s %s\n", colours.Dim(margin+" ="), colours.Cyan(label+":"), term.Line(body))
		}
	}
	if f.Tool != "" && f.File != "" && f.Pointer != "/name" && !strings.Contains(f.Message, f.Tool) {
		note("in", f.ID())
	}
	most := mostNamed
	if options.All {
		most = len(f.Related)
	}
	note("also", term.List(placeNames(f.Place, f.Related), most))
	if len(repeats) > 0 {
		places := make([]lint.Place, len(repeats))
		for i, repeat := range repeats {
			places[i] = repeat.Place
		}
		note(term.Number(len(repeats))+" more like this", term.List(placeNames(f.Place, places), mostNamed))
	}
	note("help", f.Help)
	fix := firstFix(f)
	if fix != nil {
		note("fix", fixAdvice(fix, f))
		for line := range strings.Lines(fix.Paste) {
			fmt.Fprintf(text, "%s     %s\n", colours.Dim(margin+" |"), term.Line(strings.TrimSuffix(line, "\n")))
		}
	}
	text.WriteString("\n")
}

// writeExcerpt shows the line with carets under the place or, for a place in no file, that part of the definition.
func writeExcerpt(text *strings.Builder, f *lint.Finding, number string, colours term.Palette) {
	margin := colours.Dim(strings.Repeat(" ", len(number)) + " |")
	if f.Excerpt != "" {
		fmt.Fprintf(text, "%s %s\n", margin, term.Line(f.Excerpt))
	}
	if f.Source == nil || f.Line == 0 {
		return
	}
	before, after := f.Source.Excerpt(f.Position, excerptLimit)
	before = term.Line(strings.ReplaceAll(strings.TrimLeft(before, " \t"), "\t", " "))
	after = strings.ReplaceAll(after, "\t", " ")
	marked := []rune(after)
	if f.EndLine <= f.Line {
		marked = marked[:min(max(f.EndColumn-f.Column, 0), len(marked))]
	}
	carets := strings.Repeat("^", max(term.Width(term.Line(string(marked))), 1))
	fmt.Fprintf(text, "%s %s\n", colours.Dim(number+" |"), term.Line(before+after))
	fmt.Fprintf(text, "%s %s%s\n", margin, strings.Repeat(" ", term.Width(before)),
		severityColour(f.Severity, colours)(carets))
}

// heading gives a place's position or, if it is in no file, its tool and pointer.
func heading(place lint.Place) string {
	switch {
	case place.File != "":
		return place.String()
	case place.Pointer == "":
		return subject(place)
	}
	return subject(place) + "#" + term.Cut(place.Pointer, longestName)
}

// placeNames names each tool once, with the line of its first place. It adds the server and the file where they are not
// from's.
func placeNames(from lint.Place, places []lint.Place) []string {
	var names []string
	seen := map[string]bool{}
	for _, place := range places {
		name, where := place.Tool, ""
		if place.Server != from.Server {
			name = place.ID()
		}
		switch {
		case seen[name]:
			continue
		case place.Line > 0 && place.File == from.File:
			where = " (line " + strconv.Itoa(place.Line) + ")"
		case place.Line > 0:
			where = " (" + place.File + ":" + strconv.Itoa(place.Line) + ")"
		}
		names = append(names, strings.TrimSpace(name+where))
		seen[name] = true
	}
	return names
}

func countsByRule(findings []*lint.Finding, colours term.Palette) string {
	type kind struct {
		rule     string
		severity lint.Severity
	}
	counts := map[kind]int{}
	for _, f := range findings {
		counts[kind{f.Rule, f.Severity}]++
	}
	var rows [][]string
	for _, k := range slices.SortedFunc(maps.Keys(counts), func(a, b kind) int {
		return cmp.Or(compareSeverities(a.severity, b.severity), counts[b]-counts[a], strings.Compare(a.rule, b.rule))
	}) {
		rows = append(rows, []string{
			term.Number(counts[k]), severityColour(k.severity, colours)(string(k.severity)), k.rule,
		})
	}
	return term.Table(rows, 0)
}

// lintOutcome says in one line what was checked, found and left out, and what can be fixed.
func lintOutcome(r *lint.Result, colours term.Palette) string {
	found := severityCounts(r, colours)
	if found == nil {
		found = []string{colours.Green("no findings")}
	}
	if r.Fixed > 0 {
		found = append(found, term.Number(r.Fixed)+" fixed")
	}
	if r.Ignored > 0 {
		found = append(found, term.Number(r.Ignored)+" ignored")
	}
	if r.Baselined > 0 {
		found = append(found, term.Number(r.Baselined)+" in the baseline")
	}
	return fmt.Sprintf("Checked %s on %s for %s: %s.%s", term.Count(r.Tools, "tool"), term.Count(r.Servers, "server"),
		strings.Join(r.Targets, ", "), strings.Join(found, ", "), fixableText(r))
}
