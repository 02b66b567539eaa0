package bundle

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/engine/rank"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A searchBuilder makes a bundle's search members. Postings can be gathered on only one core, so it does that beside
// its caller's work.
type searchBuilder struct {
	options  Options
	queue    chan []rank.Document
	indexing sync.WaitGroup
	postings rank.Builder
	// documents is kept only if there is an embedder.
	documents []rank.Document
}

func newSearchBuilder(options Options) *searchBuilder {
	const mostWaiting = 4
	s := &searchBuilder{options: options, queue: make(chan []rank.Document, mostWaiting)}
	s.indexing.Go(func() {
		for documents := range s.queue {
			for i := range documents {
				s.postings.Add(&documents[i])
			}
			if options.Embedder != nil {
				s.documents = append(s.documents, documents...)
			}
		}
	})
	return s
}

// add takes the documents of the next tools in order of ID.
func (s *searchBuilder) add(documents []rank.Document) { s.queue <- documents }

// wait must follow the last add.
func (s *searchBuilder) wait() {
	close(s.queue)
	s.indexing.Wait()
}

func (s *searchBuilder) members() (map[string][]byte, error) {
	members := map[string][]byte{rank.PostingsMember: s.postings.Bytes()}
	if s.options.Embedder == nil {
		return members, nil
	}
	return members, addVectors(members, s.documents, s.options)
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
