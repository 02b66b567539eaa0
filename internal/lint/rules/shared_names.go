package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// readingOf is the one reading of a tool's name and description.
var readingOf = &lint.PerTool[*reading.Tool]{Compute: func(p *lint.Pass, t *catalog.Tool) *reading.Tool {
	return vocabulary.Of(p).Tool(t)
}}

var vocabulary = &lint.PerRun[reading.Vocabulary]{Compute: func(p *lint.Pass) reading.Vocabulary {
	return reading.With(p.Catalog.Verbs)
}}

func nameOf(p *lint.Pass, t *catalog.Tool) *reading.Name { return &readingOf.Of(p, t).Name }

// nameKey is a tool's name without its case and separators.
var nameKey = &lint.Fact[string]{Compute: func(_ *lint.Pass, t *catalog.Tool) string { return words.Key(t.Name) }}

// serverNames is what rules need to know of all the names on one server.
type serverNames struct {
	style words.Style
	// prefix holds the words that most names start with.
	prefix []string
	byKey  map[string]*catalog.Tool
	// isShared holds the keys that several tools have.
	isShared map[string]bool
	// byBareKey holds each tool with a word before its verb under the key of the rest, and nil for a key that two have.
	byBareKey map[string]*catalog.Tool
}

var namesOn = &lint.PerServer[serverNames]{Compute: func(p *lint.Pass, server *catalog.Server) serverNames {
	names := make([]string, len(server.Tools))
	read := make([]*reading.Name, len(server.Tools))
	byKey := make(map[string]*catalog.Tool, len(server.Tools))
	isShared := map[string]bool{}
	for i, t := range slices.Backward(server.Tools) {
		names[i] = t.Name
		read[i] = nameOf(p, t)
		key := nameKey.Of(p, t)
		if byKey[key] != nil {
			isShared[key] = true
		}
		byKey[key] = t
	}
	byBareKey := map[string]*catalog.Tool{}
	for i, t := range server.Tools {
		split := read[i].Words
		if len(split) > 2 && slices.Index(split, read[i].Verb) > 0 {
			addIfUnique(byBareKey, strings.Join(split[1:], ""), t)
		}
	}
	return serverNames{words.CommonestStyle(names), reading.SharedPrefix(read), byKey, isShared, byBareKey}
}}

func addIfUnique(tools map[string]*catalog.Tool, key string, t *catalog.Tool) {
	if _, taken := tools[key]; taken {
		t = nil
	}
	tools[key] = t
}

const (
	// A message names this many of a group's members, and counts the rest.
	mostNamesInMessage = 3
	// A name or phrase of the user's is cut to this many characters in a message.
	mostQuotedCharacters = 100
)

func quoteCut(text string) string { return strconv.Quote(term.Cut(text, mostQuotedCharacters)) }

// joinFew writes "a and b", "a, b and c", or the first few and how many more.
func joinFew(items []string) string {
	n := len(items)
	if n > 1 && n <= mostNamesInMessage {
		return term.List(items[:n-1], n) + " and " + items[n-1]
	}
	return term.List(items, mostNamesInMessage)
}

// quoteFew is joinFew for the user's own names.
func quoteFew(names []string) string {
	quoted := slices.Clone(names)
	for i := range quoted[:min(len(quoted), mostNamesInMessage)] {
		quoted[i] = quoteCut(quoted[i])
	}
	return joinFew(quoted)
}

// toolLabels returns the tools' names, or their IDs if they are on several servers.
func toolLabels(tools []*catalog.Tool) []string {
	labels := make([]string, len(tools))
	several := spansServers(tools)
	for i, t := range tools {
		labels[i] = t.Name
		if several {
			labels[i] = t.ID
		}
	}
	return labels
}

func spansServers(tools []*catalog.Tool) bool {
	return slices.ContainsFunc(tools, func(t *catalog.Tool) bool { return t.Server != tools[0].Server })
}

// groupTools returns, in order, the groups of two or more tools that have one key. An empty key joins none.
func groupTools(tools []*catalog.Tool, keyOf func(*catalog.Tool) string) [][]*catalog.Tool {
	places := make(map[string]int, len(tools))
	var groups [][]*catalog.Tool
	for i, t := range tools {
		key := keyOf(t)
		if at, found := places[key]; found {
			groups[at] = append(groups[at], t)
		} else if key != "" {
			places[key] = len(groups)
			groups = append(groups, tools[i:i+1:i+1])
		}
	}
	return slices.DeleteFunc(groups, func(group []*catalog.Tool) bool { return len(group) < 2 })
}
