package report

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/diff"
)

// changeSections shows the changes that break or fail the run, and folds the others away. Together they fit in limit
// bytes.
func changeSections(r *diff.Result, limit int) string {
	changes := diffEntries(r, false)
	isUrgent := func(e diffEntry) bool { return r.Blocks(e.Change) || levelName(e.Change) == string(diff.Breaking) }
	urgent := slices.DeleteFunc(slices.Clone(changes), func(e diffEntry) bool { return !isUrgent(e) })
	others := slices.DeleteFunc(changes, isUrgent)
	var page strings.Builder
	if r.Tokens.Exceeded != "" {
		page.WriteString("\nGrew most: " + strings.Join(greatestRises(r.Tokens, markdownCode), ", ") + ".\n")
	}
	if len(urgent) > 0 {
		heading := "Breaking changes"
		if urgent[len(urgent)-1].Level != diff.Breaking {
			heading = "Changes that fail the check"
		}
		page.WriteString("\n### " + heading + "\n\n" + changesTable(urgent, limit*2/3))
	}
	entry := acceptanceFor(r)
	if entry != "" {
		page.WriteString("\nIf a change is intended, accept it in `toolcrib.yaml`:\n\n```yaml\n" + entry + "```\n")
	}
	if len(others) > 0 {
		noun := "change"
		if len(urgent) > 0 {
			noun = "other change"
		}
		count := 0
		for _, other := range others {
			count += other.changes()
		}
		page.WriteString(folded(term.Count(count, noun), changesTable(others, limit-page.Len())))
	}
	return page.String()
}

func changesTable(changes []diffEntry, limit int) string {
	return markdownTable([]string{"Level", "Tool", "Change", "Kind"}, len(changes), limit, func(i int) []string {
		change := changes[i]
		return []string{
			levelName(change.Change),
			markdownCode(change.subject()),
			markdownLines(change.lines()),
			markdownCode(change.Kind),
		}
	})
}

// folded hides a block behind a line that opens it.
func folded(summary, block string) string {
	return "\n<details><summary>" + summary + "</summary>\n\n" + block + "\n</details>\n"
}
