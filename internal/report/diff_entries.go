package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/diff"
)

const (
	// A change other than a rewording is worth one entry from this many tools.
	fewestFolded    = 3
	mostToolsListed = 20
)

// A diffEntry is a change, and the same change to other tools of its server.
type diffEntry struct {
	*diff.Change
	// tools names each tool, if there are several.
	tools []string
}

// diffEntries returns the changes in the order in which to read them. With all, each has an entry of its own.
func diffEntries(r *diff.Result, all bool) []diffEntry {
	keys := make([]foldKey, len(r.Changes))
	tools := map[foldKey][]string{}
	for i, change := range r.Changes {
		if !all && mayFold(change) {
			keys[i] = foldKeyOf(change)
			tools[keys[i]] = append(tools[keys[i]], change.Tool)
		}
	}
	var entries []diffEntry
	listed := map[foldKey]bool{}
	for i, change := range r.Changes {
		same := tools[keys[i]]
		isFolded := len(same) >= fewestFolded || len(same) > 1 && change.IsRewording()
		switch {
		case !isFolded:
			entries = append(entries, diffEntry{Change: change})
		case !listed[keys[i]]:
			entries = append(entries, diffEntry{change, same})
			listed[keys[i]] = true
		}
	}
	slices.SortStableFunc(entries, func(a, b diffEntry) int { return cmp.Compare(a.rank(r), b.rank(r)) })
	return entries
}

// mayFold leaves each breaking change, and each new tool, an entry of its own.
func mayFold(change *diff.Change) bool {
	return change.Tool != "" && change.Level != diff.Breaking && change.Kind != "tool-added" &&
		change.Kind != "tool-renamed"
}

// A foldKey is the same for changes that a reader need see only once.
type foldKey struct {
	server, kind, message, accepted string
	level                           diff.Level
	removed, added                  string
}

func foldKeyOf(change *diff.Change) foldKey {
	removed, added := editedWords(change.Old, change.New)
	return foldKey{change.Server, change.Kind, change.Message, change.Accepted, change.Level, removed, added}
}

// editedWords returns what is left of two texts without the words that they both start or end with.
func editedWords(before, after string) (removed, added string) {
	old, now := wordsOf(before), wordsOf(after)
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return strings.Join(old, " "), strings.Join(now, " ")
}

// wordsOf takes each punctuation mark and each Chinese character for a word.
func wordsOf(text string) []string {
	var spaced strings.Builder
	for _, r := range text {
		if unicode.IsPunct(r) || unicode.Is(unicode.Han, r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return strings.Fields(spaced.String())
}

// rank puts first what fails the run, and new tools before rewordings.
func (e diffEntry) rank(r *diff.Result) int {
	isOpen := e.Accepted == ""
	return slices.Index([]bool{
		isOpen && e.Level == diff.Breaking,
		isOpen && e.Level == diff.Risky && (r.Blocks(e.Change) || !e.IsRewording()),
		isOpen && e.Kind == "tool-added",
		isOpen && e.Level == diff.Risky,
		isOpen,
		true,
	}, true)
}

// subject names the entry's tool, or counts its tools.
func (e diffEntry) subject() string {
	if e.tools == nil {
		return subject(changePlace(e.Change))
	}
	return e.Server + ", " + term.Count(len(e.tools), "tool")
}

// lines gives the message and what explains it. The texts that it quotes are those of the first tool.
func (e diffEntry) lines() []string {
	lines := changeLines(e.Change)
	if e.tools == nil {
		return lines
	}
	if rest, found := strings.CutPrefix(lines[0], "the tool "); found {
		lines[0] = "each tool " + rest
	}
	names := make([]string, len(e.tools))
	for i, name := range e.tools {
		names[i] = term.Cut(name, longestName)
	}
	return append(lines, "in:  "+term.List(names, mostToolsListed))
}

// changes counts the changes that the entry stands for.
func (e diffEntry) changes() int { return max(len(e.tools), 1) }
