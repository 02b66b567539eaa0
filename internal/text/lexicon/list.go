package lexicon

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A List is a named list of words or phrases in data/lists.txt. Matching is exact, so letter case matters.
type List []string

//go:embed data/lists.txt
var listsText string

// ListNamed returns a list of data/lists.txt. It panics if there is none, so call it to initialise a package's
// variable.
func ListNamed(name string) List {
	list := namedLists()[name]
	if list == nil {
		panic("lexicon: no list is named " + name)
	}
	return list
}

var namedLists = sync.OnceValue(func() map[string]List {
	lists := map[string]List{}
	for line := range strings.Lines(listsText) {
		name, entries, found := strings.Cut(strings.TrimSpace(line), ": ")
		if found && !strings.HasPrefix(name, "#") {
			lists[name] = appendEntries(lists[name], entries)
		}
	}
	return lists
})

// appendEntries splits text at spaces, except inside a quoted phrase.
func appendEntries(list List, text string) List {
	for text != "" {
		entry, rest, _ := strings.Cut(text, " ")
		if text[0] == '"' {
			quoted, _ := strconv.QuotedPrefix(text)
			entry, _ = strconv.Unquote(quoted)
			rest = strings.TrimPrefix(text[max(len(quoted), 1):], " ")
		}
		list = append(list, entry)
		text = rest
	}
	return list
}

// Has reports whether word is an entry.
func (l List) Has(word string) bool { return slices.Contains(l, word) }

// HasAny reports whether any of the words is an entry.
func (l List) HasAny(words []string) bool { return slices.ContainsFunc(words, l.Has) }

// FirstIn returns the first entry, in the list's order, that occurs anywhere in text, or "".
func (l List) FirstIn(text string) string { return l.first(text, strings.Contains) }

// OccursIn reports whether an entry occurs anywhere in text.
func (l List) OccursIn(text string) bool { return l.FirstIn(text) != "" }

// Opening returns the first entry that text starts with, or "".
func (l List) Opening(text string) string { return l.first(text, strings.HasPrefix) }

// Starts reports whether text starts with an entry.
func (l List) Starts(text string) bool { return l.Opening(text) != "" }

// Ends reports whether text ends with an entry.
func (l List) Ends(text string) bool { return l.first(text, strings.HasSuffix) != "" }

func (l List) first(text string, matches func(text, entry string) bool) string {
	for _, entry := range l {
		if matches(text, entry) {
			return entry
		}
	}
	return ""
}
