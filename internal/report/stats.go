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
	"github.com/toolcrib/toolcrib/internal/serve/audit"
)

const mostEmptyQueries = 20

// StatsText writes the figures of an audit log for a terminal.
func StatsText(w io.Writer, s *audit.Stats, colours term.Palette) error {
	row := func(label string, part, whole int) []string {
		if whole == 0 {
			return []string{"  " + label, term.Number(part)}
		}
		return []string{"  " + label, term.Number(part), percentage(part, whole)}
	}
	searches, calls, models := s.Searches, s.Calls, ""
	if slices.ContainsFunc(s.TokenModels, func(model string) bool { return model != "o200k" }) {
		models = " (" + term.Line(strings.Join(s.TokenModels, " mixed with ")) + ")"
	}
	rows := [][]string{
		{colours.Bold("Tokens" + models + ", mean of " + term.Count(s.Sessions, "session"))},
		row("at the start, for "+term.Count(s.StartTools, "tool"), s.StartTokens, s.SurfaceTokens),
		row("loaded later", s.LoadedTokens, s.SurfaceTokens),
		row("loading everything", s.SurfaceTokens, s.SurfaceTokens),
		{colours.Bold("Searches"), term.Number(searches.Total)},
		row("led to a call", searches.LedToCall, searches.Total),
		row("came back empty", searches.Empty, searches.Total),
		row("repeated", searches.Repeated, searches.Total),
		row("reworded", searches.Reworded, searches.Total),
		{colours.Bold("Calls"), term.Number(calls.Total)},
		row("succeeded", calls.OK, calls.Total),
		row("unknown tools", calls.UnknownTools, calls.Total),
		row("invalid arguments", calls.InvalidArguments, calls.Total),
		row("refusals", calls.Refusals, calls.Total),
		row("upstream refusals", calls.UpstreamRefusals, calls.Total),
		row("upstream failures", calls.UpstreamFailures, calls.Total),
	}
	if calls.Unreported > 0 {
		rows = append(rows, row("reads with no outcome given", calls.Unreported, calls.Total))
	}
	if calls.Unanswered > 0 {
		rows = append(rows, row("writes sent, outcome unknown", calls.Unanswered, 0))
	}
	preloads := s.Preloads
	if preloads.Tools > 0 {
		heading := []string{colours.Bold("Tools loaded for the first message"), term.Number(preloads.Tools)}
		rows = append(rows, heading, row("were called", preloads.Called, preloads.Tools))
	}
	if len(s.LargestResults) > 0 {
		rows = append(rows, []string{colours.Bold("Largest results, bytes")})
	}
	for _, large := range s.LargestResults {
		rows = append(rows, row(term.Line(term.Cut(large.Tool, 60)), large.Bytes, 0))
	}
	lazy, eager := s.Tasks.Lazy, s.Tasks.Eager
	if lazy.Total+eager.Total > 0 {
		tasks := func(label string, t audit.TaskStats) []string {
			return []string{"  " + label, term.Number(t.Total), percentage(t.Succeeded, t.Total), term.Number(t.Tokens)}
		}
		rows = append(rows, []string{colours.Bold("Tasks"), "total", "succeeded", "mean tokens"}, tasks("lazy", lazy),
			tasks("eager", eager))
	}
	latency := func(label string, l audit.Latency) []string {
		if l == (audit.Latency{}) {
			return []string{"  " + label, "-", "-", "-"}
		}
		milliseconds := func(ms float64) string { return strconv.FormatFloat(ms, 'f', 1, 64) }
		return []string{"  " + label, milliseconds(l.P50), milliseconds(l.P95), milliseconds(l.P99)}
	}
	rows = append(rows, []string{colours.Bold("Latency, ms"), "p50", "p95", "p99"}, latency("search", searches.Latency),
		latency("call", calls.Latency), latency("first search to execution", s.ToExecution))
	var text strings.Builder
	text.WriteString(term.Table(rows, 1, 2, 3))
	for _, split := range audit.Splits() {
		groups := s.By[split]
		if groups != nil {
			text.WriteString(groupTable(split, groups, colours))
		}
	}
	if len(s.EmptyQueries) > 0 {
		text.WriteString(colours.Bold("Queries that found nothing") + "\n")
	}
	for i, empty := range s.EmptyQueries {
		if i == mostEmptyQueries {
			fmt.Fprintf(&text, "  and %s more; --format json lists all\n", term.Number(len(s.EmptyQueries)-i))
			break
		}
		fmt.Fprintf(&text, "  %d× %s\n", empty.Count, term.Line(term.Cut(empty.Query, 100)))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func percentage(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	share := fmt.Sprintf("%.0f%%", 100*float64(part)/float64(whole))
	if part > 0 && share == "0%" {
		return "<1%"
	}
	return share
}

// groupTable lists the groups with the most calls first.
func groupTable(split string, groups map[string]*audit.Figures, colours term.Palette) string {
	const longestName = 40
	rows := [][]string{
		{
			colours.Bold("By " + split), "sessions", "searches", "led to a call", "calls", "succeeded", "refusals",
			"upstream errors",
		},
	}
	byCalls := func(a, b string) int {
		return cmp.Or(groups[b].Calls.Total-groups[a].Calls.Total, strings.Compare(a, b))
	}
	for _, name := range slices.SortedFunc(maps.Keys(groups), byCalls) {
		g := groups[name]
		rows = append(rows, []string{
			"  " + term.Line(term.Cut(cmp.Or(name, "(none)"), longestName)), term.Number(g.Sessions),
			term.Number(g.Searches.Total), percentage(g.Searches.LedToCall, g.Searches.Total),
			term.Number(g.Calls.Total), percentage(g.Calls.OK, g.Calls.Total),
			percentage(g.Calls.Refusals, g.Calls.Total), percentage(g.Calls.UpstreamErrors, g.Calls.Total),
		})
	}
	return term.Table(rows, 1, 2, 3, 4, 5, 6, 7)
}
