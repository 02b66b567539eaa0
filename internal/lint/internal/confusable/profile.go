// Package confusable finds tools that a model could take for one another.
//
// Similar text is poor evidence, because true siblings share most of theirs. So each name is read as an action on some
// objects, and only a few relations between two such names are reported. Notes find the pairs that need understanding.
package confusable

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A profile is a tool as it is compared. Most tools are compared with no other, so all but the name is read on demand.
type profile struct {
	*catalog.Tool
	read   *reading.Tool
	server *server
	// name is read without the prefix that the server's names share, and bareKey is its key without that prefix.
	name    reading.Name
	bareKey string
	// action is the name's, with listing counted as getting.
	action string

	cachedOpening   *reading.Sentence
	cachedArguments *arguments
	cachedSelectors *[]reading.Selector
}

// A server holds what the profiles of one server's tools share.
type server struct {
	tools       []*catalog.Tool
	boilerplate *sentence.Boilerplate
}

// profilesOf leaves out tools that a model is not meant to choose, and names that differ only in case and separators.
func profilesOf(tools []*catalog.Tool, read func(*catalog.Tool) *reading.Tool) []*profile {
	names := make([]*reading.Name, len(tools))
	for i, t := range tools {
		names[i] = &read(t).Name
	}
	prefix := reading.SharedPrefix(names)
	shared := &server{tools: tools}
	seen := make(map[string]bool, len(tools))
	var profiles []*profile
	for _, t := range tools {
		key := words.Key(t.Name)
		if key != "" && !seen[key] && !t.Governance.Demands.AppOnly {
			profiles = append(profiles, newProfile(read(t), prefix, shared))
		}
		seen[key] = true
	}
	return profiles
}

func newProfile(t *reading.Tool, prefix []string, shared *server) *profile {
	if !t.Name.HasPrefix(prefix) {
		prefix = nil
	}
	p := &profile{Tool: t.Source, read: t, server: shared, name: t.Name.After(len(prefix))}
	p.bareKey = strings.Join(p.name.Words[len(prefix):], "")
	p.action = actionOf(&p.name)
	if p.action == "summarize" {
		p.action = "get"
		p.name.Head = "summary"
		p.name.Objects = append(p.name.Objects, "summary")
	}
	return p
}

func actionOf(name *reading.Name) string {
	if name.Action == "list" {
		return "get"
	}
	return name.Action
}

// opening returns the sentence that best says what the tool does.
func (p *profile) opening() *reading.Sentence {
	if p.cachedOpening != nil {
		return p.cachedOpening
	}
	if p.server.boilerplate == nil {
		descriptions := make([]string, len(p.server.tools))
		for i, t := range p.server.tools {
			descriptions[i] = t.Description
		}
		p.server.boilerplate = sentence.NewBoilerplate(descriptions)
	}
	p.cachedOpening = new(p.read.Opening(p.server.boilerplate))
	return p.cachedOpening
}

func (p *profile) arguments() arguments {
	if p.cachedArguments == nil {
		p.cachedArguments = new(readArguments(schema.Parameters(p.InputSchema)))
	}
	return *p.cachedArguments
}

// likeness is the share of two sentences' terms that both have, from 0 to 1.
func likeness(a, b *reading.Sentence) float64 {
	shared := len(a.Terms) - len(without(a.Terms, b.Terms))
	return float64(2*shared) / float64(max(len(a.Terms)+len(b.Terms), 1))
}

// Degrees of likeness.
const (
	similar    = 0.6
	nearlySame = 0.75
)

func without(all, some []string) []string {
	var rest []string
	for _, word := range all {
		if !slices.Contains(some, word) {
			rest = append(rest, word)
		}
	}
	return rest
}

func within(some, all []string) bool {
	return !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
}
