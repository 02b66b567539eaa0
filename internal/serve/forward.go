package serve

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index/upstream"
)

// mostReports is how many progress reports may wait for a slow host. Later ones are dropped.
const mostReports = 64

// traceOf returns the host's trace context. Nothing else of its _meta is passed on, so it cannot name another caller.
func traceOf(request *mcp.CallToolRequest) upstream.Trace {
	text := func(key string) string {
		value, _ := request.Params.Meta[key].(string)
		return value
	}
	return upstream.Trace{Parent: text("traceparent"), State: text("tracestate"), Baggage: text("baggage")}
}

// relayProgress returns a listener for a call's progress, or nil if the host wants none. finish waits until all that
// was heard has been passed on, since no report may follow the result.
func relayProgress(ctx context.Context, request *mcp.CallToolRequest) (listen func(upstream.Progress), finish func()) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil, func() {}
	}
	reports, done := make(chan *upstream.Progress, mostReports), make(chan struct{})
	go func() {
		defer close(done)
		for report := <-reports; report != nil; report = <-reports {
			// If the host has gone, the call is cancelled too.
			_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
				ProgressToken: token, Progress: report.Progress, Total: report.Total, Message: report.Message,
			})
		}
	}()
	listen = func(report upstream.Progress) {
		select {
		case reports <- &report:
		default:
		}
	}
	return listen, func() {
		reports <- nil
		<-done
	}
}
