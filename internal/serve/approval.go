package serve

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index/guard"
)

const (
	approvalKey = "approve"
	// The form has a field because a host may accept an empty one without showing it.
	approvalSchema = `{"type":"object","properties":` +
		`{"approve":{"type":"boolean","title":"Allow this call","default":true}}}`
)

func canAsk(host *mcp.ClientCapabilities) bool {
	return host != nil && host.Elicitation != nil && (host.Elicitation.Form != nil || host.Elicitation.URL == nil)
}

func form(asking *guard.Verdict) *mcp.ElicitParams {
	return &mcp.ElicitParams{Mode: "form", Message: asking.Reason, RequestedSchema: json.RawMessage(approvalSchema)}
}

// answerIn returns the answer that a call carries beside its arguments, where the model cannot write, or nil.
func answerIn(call *mcp.CallToolParamsRaw) *guard.Answer {
	if call.RequestState == "" {
		return nil
	}
	reply, _ := call.InputResponses[approvalKey].(*mcp.ElicitResult)
	return &guard.Answer{Question: call.RequestState, Approved: approves(reply)}
}

func approves(reply *mcp.ElicitResult) bool {
	if reply == nil || reply.Action != "accept" {
		return false
	}
	ticked, present := reply.Content[approvalKey]
	return !present || ticked == true
}

// elicit puts a question to an older host. The SDK would too, but it would wait for ever and hide a failure from the
// log.
func (s *Session) elicit(
	ctx context.Context,
	host *mcp.ServerSession,
	asking *guard.Verdict,
) (approved bool, _ *guard.Refusal) {
	waiting, cancel := context.WithTimeout(ctx, guard.ApprovalLifetime)
	defer cancel()
	defer context.AfterFunc(s.asking, cancel)()
	reply, err := host.Elicit(waiting, form(asking))
	switch id := asking.Card.ID; {
	case err == nil:
		return approves(reply), nil
	case ctx.Err() != nil:
		return false, guard.Refuse(guard.Cancelled, "%s was not called, because the host cancelled the call.", id)
	default:
		s.gateway.Warn("asking about %s: %v", id, err)
		return false, guard.Refuse(
			guard.CannotAsk,
			"%s was not called, because it needs a person's approval and the host gave no answer.",
			id,
		)
	}
}
