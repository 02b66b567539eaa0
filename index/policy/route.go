package policy

import (
	"github.com/toolcrib/toolcrib/internal/base/glob"
)

// Route is a named slice of the catalog, such as the tools of a support agent.
// Its lists hold patterns over tool IDs, in which * matches any run of characters.
type Route struct {
	Allow        []string `json:"allow,omitempty" doc:"Tools on this route. A route with none admits nothing."`
	Deny         []string `json:"deny,omitempty" doc:"Tools kept off the route even if allowed."`
	Pinned       []string `json:"pinned,omitempty" doc:"Tools loaded at the start of every conversation."`
	ActiveTokens int      `json:"active_tokens,omitzero" doc:"Most tokens of definitions loaded in one conversation."`
	ResultTokens int      `json:"result_tokens,omitzero" doc:"Most tokens of one result that the model gets at a time. The rest comes in pages."`
}

// Admits reports whether the route allows the tool and does not deny it.
func (r Route) Admits(id string) bool {
	return glob.MatchAny(r.Allow, id) && !glob.MatchAny(r.Deny, id)
}
