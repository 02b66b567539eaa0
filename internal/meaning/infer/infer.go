// Package infer works out what a tool's own text implies: its effect with the evidence for it, its action
// and a one-line summary. Each result depends on one tool alone, so a hidden tool never changes a visible one's card.
package infer

import (
	"slices"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Inference is what a tool's name, description and parameters say that it does.
type Inference struct {
	// Effect is read, write, destructive or unknown.
	Effect policy.Effect
	// Firm says that the evidence is strong enough to contradict what a server declares.
	Firm bool
	// Evidence is the best reason for Effect. It is empty if that is unknown.
	Evidence reading.Evidence
	// Action is the tool's verb in English, such as "create", or "call" if it has none.
	Action string

	// Optional says that the tool reads, and changes something only if an optional parameter is given.
	Optional bool
	// Transient says that the change is to the session, such as a recording or a connection, and not to stored data.
	Transient bool
	// Erases says that a destructive tool deletes or overwrites data, and does not just cancel, reset or take something
	// off a list.
	Erases bool
	// Chosen says that the change is one of those that a selector chooses between.
	Chosen bool
	// Endpoint is the parameter by which the caller chooses where a request goes, if the tool passes requests on.
	Endpoint *document.Node
	// RunsAnyCommand says that the caller gives a shell command, so that a call can destroy anything.
	RunsAnyCommand bool
	// Mix is set if a call can either just read or change something.
	Mix *Mix
	// Hidden says that the description gives no sign of Effect.
	Hidden bool
}

// Mix is a choice, in a parameter or the description, between a read and a change.
type Mix struct {
	Read, Change string
	// Does is "deletes" or "writes".
	Does string
	// Mild says that the change is one of the tool's own actions, and no deletion.
	Mild bool
	Node *document.Node
}

const (
	read        = policy.EffectRead
	write       = policy.EffectWrite
	destructive = policy.EffectDestructive
	unknown     = policy.EffectUnknown
)

// Tool reads and judges one tool. teamVerbs is the catalog's Verbs, and may be nil.
func Tool(t *catalog.Tool, teamVerbs map[string]policy.Effect) Inference {
	return From(reading.With(teamVerbs).Tool(t))
}

// From judges a tool that has been read.
func From(t *reading.Tool) Inference {
	r := clues{Tool: t, parameters: readParameters(t)}
	found := r.weigh()
	if r.runsAnyCommand() && found.Effect != destructive {
		found = conclude(r.parameters.program)
		found.Effect = destructive
		found.RunsAnyCommand = true
	}
	found.Action = r.action(found.Effect)
	if r.sendsRequests() {
		found.Mix = r.methodMix()
	}
	namesNoJob := r.Name.Main == nil || r.Name.Main.Runs() || r.Name.Verb == "request"
	if r.sendsRequests() || namesNoJob && slices.Contains(r.Name.Words, "api") {
		found.Endpoint = r.parameters.address.Node
	}
	if found.Evidence.Node == nil && found.Evidence.Where != "" {
		found.Evidence.Node = t.Source.At(found.Evidence.Where)
	}
	if found.Mix != nil && found.Mix.Node == nil {
		found.Mix.Node = t.Source.At("description")
	}
	return found
}

// action is the name's verb, or else the description's.
func (r *clues) action(effect policy.Effect) string {
	lead := r.Description.Lead
	switch {
	case r.Name.Verb != "":
		return r.Name.Main.Verb.Base
	case lead != nil && !yieldingVerbs.Has(lead.Verb.Base):
		return lead.Verb.Base
	case lead != nil || effect == read:
		return "get"
	}
	return "call"
}
