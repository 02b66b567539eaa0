package serve

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestOnlyAnAcceptedQuestionLetsTheCallThrough(t *testing.T) {
	inEachEra(t, func(t *testing.T, era string) {
		replies := make(chan *mcp.ElicitResult, 1)
		var asked lockedText
		r := start(t, era, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			_, err := asked.Write([]byte(request.Params.Message))
			return <-replies, err
		}})
		for _, refusal := range []*mcp.ElicitResult{{Action: "decline"}, {Action: "cancel"}, {Action: "accept", Content: map[string]any{approvalKey: false}}} {
			replies <- refusal
			r.want(r.call("call_tool", byID("order_cancel", `{"id":1}`)), "error: ", "declined")
		}
		replies <- &mcp.ElicitResult{Action: "accept", Content: map[string]any{approvalKey: true}}
		r.want(r.call("shop__order_cancel", `{"id":2}`), "done")
		r.want(asked.String(), "shop/order_cancel", "destructive", "Cancel an order", `"id": 2`)
		r.wantUpstream(`order_cancel{"id":2}`)
	})
}

func TestAHostThatFailsToAskApprovesNothing(t *testing.T) {
	broken := func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return nil, errors.New("no window")
	}
	r := start(t, eras[0], &mcp.ClientOptions{ElicitationHandler: broken})
	r.want(r.call("shop__order_cancel", `{"id":1}`), "error: ", "the host gave no answer")
	r.want(r.logged(), `"event":"ask"`, `"outcome":"cannot_ask"`)
	r.wantUpstream()
}

func TestApprovalStateIsBoundAndGoodOnce(t *testing.T) {
	unused := func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) { return nil, context.Canceled }
	r := start(t, eras[1], &mcp.ClientOptions{ElicitationHandler: unused, MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}})
	send := func(arguments, state string) *mcp.CallToolResult {
		return must(r.host.CallTool(t.Context(), &mcp.CallToolParams{
			Name: "call_tool", Arguments: json.RawMessage(arguments), RequestState: state,
			InputResponses: mcp.InputResponseMap{approvalKey: &mcp.ElicitResult{Action: "accept"}},
		}))
	}
	cancel := byID("order_cancel", `{"id":1}`)
	ask := func() string {
		question := send(cancel, "")
		if !question.NeedsInput() {
			t.Fatalf("an answer with no state was taken: %+v", question)
		}
		return question.RequestState
	}
	const refused = "the approval was for another call, has been used or has expired"
	r.want(textOf(send(cancel, "made up")), refused)
	r.want(textOf(send(byID("order_cancel", `{"id":2}`), ask())), refused)
	r.want(textOf(send(byID("order_poke", `{"id":1}`), ask())), refused)
	r.wantUpstream()

	state := ask()
	r.want(textOf(send(cancel, state)), "done")
	r.want(textOf(send(cancel, state)), refused)
	r.wantUpstream(`order_cancel{"id":1}`)
}
