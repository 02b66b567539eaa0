package bundle

import (
	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/rank"
	"github.com/toolcrib/toolcrib/internal/term"
)

func searchData(tools []*catalog.Tool, cards []index.Card, _ index.Embedder, _ *term.Progress) (map[string][]byte, error) {
	var postings rank.Builder
	for i, tool := range tools {
		postings.Add(&rank.Document{
			rank.Server: {tool.Server.Name}, rank.Name: {tool.Name}, rank.Description: {tool.Description},
			rank.Domain: {cards[i].Domain}, rank.Examples: cards[i].Examples,
		})
	}
	return map[string][]byte{rank.PostingsMember: postings.Bytes()}, nil
}
