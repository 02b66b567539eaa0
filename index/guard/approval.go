package guard

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// ApprovalLifetime is how long a question may wait for its answer.
const ApprovalLifetime = 15 * time.Minute

// Answer is what a person said.
type Answer struct {
	// Question is the [Verdict.Question] that they were asked.
	Question string
	Approved bool
}

// questions holds those that await an answer. A question's name is a random key into it, so it cannot be forged.
type questions struct {
	mu      sync.Mutex
	pending map[string]question
}

type question struct {
	subject [sha256.Size]byte
	expires time.Time
}

func (q *questions) put(subject [sha256.Size]byte) (name string) {
	name, now := rand.Text(), time.Now()
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.pending == nil {
		q.pending = map[string]question{}
	}
	maps.DeleteFunc(q.pending, func(_ string, old question) bool { return now.After(old.expires) })
	q.pending[name] = question{subject, now.Add(ApprovalLifetime)}
	return name
}

func (q *questions) take(name string) question {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := q.pending[name]
	delete(q.pending, name)
	return taken
}

// subject identifies what a person agrees to: this tool, as it is defined now, with these arguments.
func (c *checking) subject() [sha256.Size]byte {
	return sha256.Sum256(c.arguments.AppendCanonical(document.AppendQuoted([]byte(c.Card.Hash), c.Card.ID)))
}

func (c *checking) question() string {
	return fmt.Sprintf(
		"Allow a call of %s? Its effect is %s.\n%s%s\n\nArguments:\n%s",
		term.Line(c.Card.ID),
		c.Card.Effect,
		term.Line(c.Card.Summary),
		c.policyNote,
		term.Lines(string(c.arguments.Indented())),
	)
}

func (c *checking) checkApproval(context.Context) *Refusal {
	answer, id := c.call.Answer, c.Card.ID
	c.mustAsk = c.needsPerson && answer == nil
	switch {
	case c.mustAsk && c.call.CannotAsk:
		return c.cannotAsk()
	case answer == nil:
		return nil
	case c.answered.subject != c.subject() || time.Now().After(c.answered.expires):
		return Refuse(
			StaleApproval,
			"%s was not called, because the approval was for another call, has been used or has expired. "+
				"Call it afresh.",
			id,
		)
	case !answer.Approved:
		return Refuse(
			Declined,
			"%s was not called, because the user declined. Do not repeat the call unless they ask.",
			id,
		)
	}
	c.record.Approved = true
	return nil
}

func (c *checking) cannotAsk() *Refusal {
	if c.record.Ruling == Ask {
		return Refuse(
			CannotAsk,
			"%s was not called, because policy wants a person to approve it and this host cannot ask.%s",
			c.Card.ID,
			c.policyNote,
		)
	}
	remedy := "waive approval with {match: %[1]q, approval: none}"
	if c.Card.Effect == index.EffectUndeclared {
		remedy = "declare its effect with {match: %[1]q, effect: read} or effect: write, or " + remedy + ","
	}
	return Refuse(CannotAsk, "%[1]s was not called, because it needs a person's approval and this host cannot ask. "+
		"The catalog's owner can "+remedy+" under tools in toolcrib.yaml, and build the bundle again.", c.Card.ID)
}
