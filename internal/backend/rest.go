package backend

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

const (
	mostRedirects = 10
	// mostIdleConnections lets many conversations call one API at once without a new connection for each call.
	mostIdleConnections = 64
)

// RESTSettings is what the config says of one API. Its variables are not yet filled in.
type RESTSettings struct {
	BaseURL string
	// OtherURLs holds the address to call for each URL, other than the API's own, that an operation names.
	OtherURLs map[string]string
	Headers   map[string]string
}

// REST is the upstream of tools that were made from an OpenAPI description.
type REST struct {
	// settings is asked at each call, since the config may be reloaded.
	settings func() RESTSettings
	lookup   live.Lookup
	// Go sends some requests again if a connection that it has reused turns out to be closed. single never reuses one.
	pooled, single *http.Transport
}

// NewREST connects to nothing yet.
func NewREST(settings func() RESTSettings, lookup live.Lookup) *REST {
	r := &REST{settings: settings, lookup: lookup, pooled: http.DefaultTransport.(*http.Transport).Clone()}
	r.pooled.MaxIdleConnsPerHost = mostIdleConnections
	r.single = r.pooled.Clone()
	r.single.DisableKeepAlives = true
	return r
}

// Close implements [upstream.Upstream].
func (r *REST) Close() { r.pooled.CloseIdleConnections() }

// A restCall is one call of an operation, and where it goes.
type restCall struct {
	*REST
	*live.API
	tool      index.Definition
	operation *rest.Operation
}

// Prepare implements [upstream.Upstream].
func (r *REST) Prepare(_ context.Context, call upstream.Call) (upstream.Send, *guard.Refusal) {
	c := &restCall{REST: r, tool: call.Tool}
	definition, err := document.ParseValue("tool.json", call.Tool.Whole)
	if err == nil {
		c.operation, err = rest.OperationOf(definition)
	}
	if err == nil {
		c.API, err = r.apiFor(c.operation)
	}
	if err != nil {
		return nil, guard.Refuse(guard.UpstreamRefused, "%s was not called: %v.", call.Tool.ID, err)
	}
	// Nobody should be asked to approve a call that cannot be sent. A key that is yet to be issued may be in the path.
	keyIsInPath := c.operation.Arguments[call.Tool.IdempotencyKey].In == rest.InPath
	if _, err := c.build(call.Arguments); err != nil && !keyIsInPath {
		return nil, guard.Refuse(guard.InvalidArguments, "%s was not called: %v.", call.Tool.ID, err)
	}
	return c.send, nil
}

// apiFor returns where an operation is called. That is always an origin that the config names.
func (r *REST) apiFor(operation *rest.Operation) (*live.API, error) {
	settings := r.settings()
	api, err := live.NewAPI(settings.BaseURL, settings.Headers, r.lookup)
	if err != nil {
		return nil, fmt.Errorf("its base_url or headers cannot be used, as %w", err)
	}
	if operation.Server == "" {
		return api, nil
	}
	for _, named := range slices.Sorted(maps.Keys(settings.OtherURLs)) {
		if strings.EqualFold(strings.TrimSuffix(named, "/"), strings.TrimSuffix(operation.Server, "/")) {
			return live.NewAPI(settings.OtherURLs[named], settings.Headers, r.lookup)
		}
	}
	own, err := api.URL.Parse(operation.Server)
	if err != nil || !live.SameOrigin(own, api.URL) {
		return nil, fmt.Errorf("its operation is on another host, which gets no request or credential until the owner "+
			"adds this line to the server in the config: other_urls: {%[1]q: %[1]q}", operation.Server)
	}
	api.URL.Path, api.URL.RawPath = own.Path, own.RawPath
	return api, nil
}

func (c *restCall) build(arguments json.RawMessage) (*rest.Request, error) {
	given, err := document.ParseValue("arguments.json", arguments)
	if err != nil {
		return nil, err
	}
	return c.operation.Build(given, c.URL.Query())
}

func (c *restCall) newRequest(ctx context.Context, sent upstream.Request) (*http.Request, error) {
	built, err := c.build(sent.Arguments)
	if err != nil {
		return nil, err
	}
	address := c.URL.Scheme + "://" + c.URL.Host + strings.TrimSuffix(c.URL.EscapedPath(), "/") + built.Path
	request, err := http.NewRequestWithContext(ctx, built.Method, address, bytes.NewReader(built.Body))
	if err != nil {
		return nil, err
	}
	request.URL.RawQuery = strings.Trim(c.URL.RawQuery+"&"+built.Query, "&")
	request.Header = http.Header{"User-Agent": {"toolcrib"}, "Accept": {"application/json, */*;q=0.8"}}
	maps.Copy(request.Header, built.Header)
	trace := map[string]string{
		"Traceparent": sent.Trace.Parent, "Tracestate": sent.Trace.State, "Baggage": sent.Trace.Baggage,
	}
	for name, value := range trace {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	// The owner's headers come last, so that no argument replaces one.
	maps.Copy(request.Header, c.Header)
	request.Host = cmp.Or(c.Header.Get("Host"), request.Host)
	return request, nil
}

func (c *restCall) send(ctx context.Context, sent upstream.Request) (json.RawMessage, error) {
	request, err := c.newRequest(ctx, sent)
	if err != nil {
		return nil, &upstream.Failure{Outcome: guard.UpstreamRefused, Reason: c.Secrets.InMessage(err.Error())}
	}
	client := http.Client{Transport: c.transportFor(request), CheckRedirect: c.checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return nil, c.failure(err)
	}
	defer response.Body.Close()
	return c.result(response)
}

// transportFor keeps Go from sending anything but a read twice.
func (c *restCall) transportFor(request *http.Request) *http.Transport {
	hasSafeMethod := slices.Contains([]string{"GET", "HEAD", "OPTIONS", "TRACE", "QUERY"}, request.Method)
	hasKey := request.Header.Get("Idempotency-Key")+request.Header.Get("X-Idempotency-Key") != ""
	if c.tool.Effect != index.EffectRead && (hasSafeMethod || hasKey) {
		return c.single
	}
	return c.pooled
}

// checkRedirect stays on the API's origin. It also stops where a write would turn into a GET that only seems to
// succeed; 303 is the one status that says the write was made.
func (c *restCall) checkRedirect(next *http.Request, earlier []*http.Request) error {
	losesWrite := next.Method != earlier[0].Method && next.Response.StatusCode != http.StatusSeeOther
	if losesWrite || len(earlier) >= mostRedirects || !live.SameOrigin(next.URL, c.URL) {
		return http.ErrUseLastResponse
	}
	return nil
}

// failure explains a request that got no whole response.
func (c *restCall) failure(err error) *upstream.Failure {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// The wrapper quotes the URL, with the arguments and any key in it.
		err = failed.Err
	}
	failure := &upstream.Failure{
		Outcome:  guard.UpstreamError,
		Reason:   "the connection to the API broke",
		MayRetry: true,
		Cause:    errors.New(c.Secrets.InMessage(err.Error())),
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		failure.Outcome = guard.UpstreamRefused
		failure.Reason = "the API cannot be reached"
	}
	return failure
}
