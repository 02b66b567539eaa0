package report

import (
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

// PullText gives a line for each server, and then what changed on each.
func PullText(outcomes []*pull.Outcome, palette term.Palette) string {
	paint := map[pull.Status]func(string) string{
		pull.Unchanged: palette.Dim,
		pull.Changed:   palette.Yellow,
		pull.New:       palette.Green,
		pull.Failed:    palette.Red,
	}
	var rows [][]string
	var details strings.Builder
	for _, o := range outcomes {
		count := ""
		if o.Status != pull.Failed {
			count = term.Count(o.Tools, "tool")
		}
		rows = append(
			rows,
			[]string{term.Line(o.Server), paint[o.Status](string(o.Status)), count, term.Line(o.Manifest)},
		)
		if o.Status != pull.Changed {
			continue
		}
		fmt.Fprintf(&details, "\n%s:\n", palette.Bold(o.Server))
		for i, names := range [][]string{o.Added, o.Removed, o.Changed} {
			if len(names) > 0 {
				fmt.Fprintf(
					&details,
					"  %-7s  %s\n",
					[]string{"added", "removed", "changed"}[i],
					term.Line(term.List(names, 20)),
				)
			}
		}
		const mostOffersShown = 20
		for _, offer := range o.Offers[:min(len(o.Offers), mostOffersShown)] {
			fmt.Fprintf(&details, "  %-7s  the %s %s\n",
				offer.Change, offer.Kind, term.Line(term.Cut(offer.ID, longestName)))
		}
		if len(o.Offers) > mostOffersShown {
			fmt.Fprintf(&details, "  and %s more\n", term.Number(len(o.Offers)-mostOffersShown))
		}
		if o.Renamed {
			details.WriteString("  changed  what it calls itself\n")
		}
		if o.InstructionsChanged {
			details.WriteString("  changed  its instructions\n")
		}
	}
	return term.Table(rows, 2) + details.String()
}
