package bundle

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/engine/rank"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// searchData returns the bundle's search members for tools and their cards, which are in the same order.
func searchData(tools []*catalog.Tool, cards []index.Card, options Options) (map[string][]byte, error) {
	progress := options.Progress
	progress.Step("indexing words", len(tools))
	var postings rank.Builder
	var documents []rank.Document
	for i, tool := range tools {
		document := searchDocument(tool, &cards[i])
		if postings.Add(&document); options.Embedder != nil {
			documents = append(documents, document)
		}
		progress.Add(1)
	}
	members := map[string][]byte{rank.PostingsMember: postings.Bytes()}
	if options.Embedder == nil {
		return members, nil
	}

	return members, addVectors(members, documents, options)
}

// searchDocument gathers a tool's texts. It looks at no other tool, which a caller may not be able to see.
func searchDocument(tool *catalog.Tool, card *index.Card) rank.Document {
	d := rank.Document{
		rank.Server:      {tool.Server.Name},
		rank.Name:        {tool.Name},
		rank.Summary:     {card.Summary},
		rank.Description: {tool.Description},
		rank.Examples:    card.Examples,
	}
	if tool.Notes != nil {
		d[rank.Examples] = slices.Concat(card.Examples, tool.Notes.Requests, tool.Notes.Keywords)
	}
	// A title that only respells the name would count the name twice for the tools that happen to have one.
	if !slices.Equal(words.Split(tool.Title), words.Split(tool.Name)) {
		d[rank.Description] = append(d[rank.Description], tool.Title)
	}
	// A derived domain is taken from the server's or the tool's name, and so adds nothing.
	if tool.Governance.Domain != "" {
		d[rank.Domain] = []string{card.Domain}
	}
	schema.NewResolver(tool.InputSchema).WalkReachable(func(site *schema.Site) bool {
		if site.IsProperty() {
			d[rank.ParameterNames] = append(d[rank.ParameterNames], site.Node.Key)
		}
		for _, member := range site.Node.Members() {
			switch member.Key {
			case "description", "const":
				d[rank.ParameterText] = append(d[rank.ParameterText], member.Str())
			case "enum":
				d[rank.ParameterText] = append(d[rank.ParameterText], strings.Join(member.Strings(), ", "))
			}
		}
		return true
	})
	// Generated schemas say the same thing of many parameters, which is no more evidence than saying it once.
	d[rank.ParameterNames], d[rank.ParameterText] = distinct(d[rank.ParameterNames]), distinct(d[rank.ParameterText])
	return d
}

// distinct drops repeats and keeps the order.
func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}
