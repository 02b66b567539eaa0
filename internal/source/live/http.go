package live

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
)

const (
	eventStream    = "text/event-stream"
	revisionHeader = "Mcp-Protocol-Version"
	mostRedirects  = 10
)

// A webClient adds the user's headers to a session's requests, limits the replies and records why a request failed.
type webClient struct {
	spec   *Spec
	tap    *tap
	base   *http.Transport
	client *http.Client
}

func newWebClient(spec *Spec, t *tap) *webClient {
	w := &webClient{spec: spec, tap: t, base: http.DefaultTransport.(*http.Transport).Clone()}
	w.client = &http.Client{Transport: w, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if next.Method != earlier[0].Method || len(earlier) >= mostRedirects || origin(next.URL) != origin(spec.url) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	return w
}

func origin(address *url.URL) string {
	port := cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
	return address.Scheme + "://" + strings.ToLower(address.Hostname()) + ":" + port
}

func (w *webClient) RoundTrip(request *http.Request) (*http.Response, error) {
	e := exchangeIn(request.Context())
	response, err := w.send(request, e)
	if err != nil {
		e.refusal.Store(&httpError{cause: err})
		return nil, err
	}
	e.refusal.Store(nil)
	isPage := strings.HasPrefix(response.Header.Get("Content-Type"), "text/html")
	if response.StatusCode >= http.StatusMultipleChoices || isPage {
		e.refusal.Store(readRefusal(response, w.spec))
	}
	response.Body = limitBody(response)
	return response, nil
}

func (w *webClient) send(request *http.Request, e *exchange) (*http.Response, error) {
	if origin(request.URL) != origin(w.spec.url) {
		// Under HTTP+SSE the server names the address for messages.
		return nil, fmt.Errorf(
			"the server wants messages sent to another origin, %s, which toolcrib does not do",
			origin(request.URL),
		)
	}
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "toolcrib")
	maps.Copy(request.Header, w.spec.header)
	maps.Copy(request.Header, e.header)
	request.Host = cmp.Or(w.spec.header.Get("Host"), request.Host)
	// The SDK learns the revision through a private hook, which the tap hides.
	if revision, settled := w.tap.revision.Load().(string); settled && request.Header.Get(revisionHeader) == "" {
		request.Header.Set(revisionHeader, revision)
	}
	if w.spec.authorizer != nil {
		return w.spec.authorizer.Send(request, w.base)
	}
	return w.base.RoundTrip(request)
}

// A limitedBody is a response's body, read through a limiter.
type limitedBody struct {
	io.Reader
	io.Closer
}

func limitBody(response *http.Response) io.ReadCloser {
	if strings.HasPrefix(response.Header.Get("Content-Type"), eventStream) {
		return limitedBody{newLimiter(response.Body, true, "data: "), response.Body}
	}
	return limitedBody{newLimiter(response.Body, false, ""), response.Body}
}
