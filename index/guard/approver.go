package guard

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

const longestReason = 500

// Approver is a policy engine that approves calls in place of a person. It is asked only about a call that has passed
// the checks of its tool and arguments, so it can admit none that they refuse. Package opa has one for Open Policy
// Agent.
type Approver struct {
	// Decide may block. An error denies the call.
	Decide func(context.Context, Request) (Ruling, error)
	// All asks about every call, not only those that need approval. So does a bundle that was built that way.
	All bool
}

// Request is what an approver is asked.
type Request struct {
	Caller index.Caller `json:"caller"`
	// Tool is the ID.
	Tool   string       `json:"tool"`
	Effect index.Effect `json:"effect"`
	// Arguments include those that are bound.
	Arguments json.RawMessage `json:"arguments"`
}

// Ruling is an approver's answer. Any decision but [Allow] and [Ask] denies.
type Ruling struct {
	Decision Decision `json:"decision"`
	// Reason is shown to the model with a denial, and to the person with a question.
	Reason string `json:"reason"`
}

// SetApprover replaces the approver. With nil there is none, and a call that the bundle wants one for is denied.
func (g *Guard) SetApprover(approver *Approver) { g.approver.Store(approver) }

// consultApprover settles whether the call needs a person.
func (c *checking) consultApprover(ctx context.Context) *Refusal {
	g, id := c.session.guard, c.Card.ID
	approver := g.approver.Load()
	c.needsPerson = c.Card.NeedsApproval()
	isWanted := c.view.bundle.Approver().Covers(c.needsPerson) || approver != nil && (approver.All || c.needsPerson)
	if !isWanted {
		return nil
	}
	if approver == nil {
		g.options.Warn(
			"%s is denied: the bundle was built for an approver, and this runtime has none; give it the config",
			id,
		)
		return Refuse(
			ApproverFailed,
			"%s was not called, because the policy engine that must approve it has not been set up. Tell the user.",
			id,
		)
	}
	if refusal := c.refuseRespellings(); refusal != nil {
		return refusal
	}
	ruling, err := approver.Decide(ctx, Request{c.session.caller, id, c.Card.Effect, c.arguments.AppendJSON(nil)})
	if err != nil {
		g.options.Warn("asking the approver about %s: %v", id, err)
		return Refuse(
			ApproverFailed,
			"%s was not called, because the policy engine that must approve it gave no decision. Tell the user.",
			id,
		)
	}
	c.record.Ruling = ruling.Decision
	if ruling.Reason != "" {
		c.policyNote = "\nThe policy says: " + term.Line(term.Cut(ruling.Reason, longestReason))
	}
	switch ruling.Decision {
	case Allow:
		// A server that wants a person to see each call is not satisfied by a program.
		c.needsPerson = c.needsPerson && c.tool.demandsPerson
	case Ask:
		c.needsPerson = true
	default:
		return Refuse(Denied, "%s was not called, because policy forbids this call.%s", id, c.policyNote)
	}
	return nil
}

// refuseRespellings keeps a policy from judging order_id while a server that ignores letter case acts on Order_ID.
func (c *checking) refuseRespellings() *Refusal {
	for _, given := range c.arguments.Members() {
		if _, isDeclared := slices.BinarySearch(c.tool.declared, given.Key); isDeclared {
			continue
		}
		isRespelled := func(name string) bool { return policy.Respells(given.Key, name) }
		i := slices.IndexFunc(c.tool.declared, isRespelled)
		if i >= 0 {
			return c.invalid(describe(given, c.arguments, "must be spelled "+strconv.Quote(c.tool.declared[i])))
		}
	}
	return nil
}
