package tokencount

import (
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
)

// A shared line shorter than this is a heading such as "Returns:", which means something only where it stands.
const shortestBoilerplate = 24

// boilerplate is the sentences that one server's descriptions share.
type boilerplate struct{ sentences *sentence.Boilerplate }

// learnBoilerplate returns, for each server, a function that learns its boilerplate on first use.
func learnBoilerplate(servers []*catalog.Server) map[*catalog.Server]func() boilerplate {
	learnt := make(map[*catalog.Server]func() boilerplate, len(servers))
	for _, server := range servers {
		learnt[server] = sync.OnceValue(func() boilerplate {
			descriptions := make([]string, len(server.Tools))
			for i, t := range server.Tools {
				descriptions[i] = t.Description
			}
			return boilerplate{sentence.NewBoilerplate(descriptions)}
		})
	}
	return learnt
}

// strip cuts the boilerplate out of the description and keeps the rest as written, unless nothing would be left.
func (b boilerplate) strip(d Definition) Definition {
	var kept strings.Builder
	rest, stripped := d.Description.Str(), false
	for sentence := range sentence.All(rest) {
		space, after, _ := strings.Cut(rest, sentence)
		rest = after
		if len(sentence) >= shortestBoilerplate && b.sentences.Has(sentence) {
			stripped = true
		} else {
			kept.WriteString(space)
			kept.WriteString(sentence)
		}
	}
	if stripped && kept.Len() > 0 {
		d.Description = document.NewString(strings.TrimSpace(kept.String()))
	}
	return d
}
