package live

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/toolcrib/toolcrib/internal/document"
)

const (
	eventStream      = "text/event-stream"
	revisionHeader   = "Mcp-Protocol-Version"
	mostRedirects    = 10
	longestRefusal   = 64 << 10
	largestSafeWhole = 1<<53 - 1
)

// A webClient adds the user's headers to a session's requests, limits the replies and records why a request failed.
type webClient struct {
	spec       *Spec
	tap        *tap
	base       *http.Transport
	client     *http.Client
	overflowed atomic.Bool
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
	if response.StatusCode >= http.StatusMultipleChoices || strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		e.refusal.Store(readRefusal(response))
	}
	streamed := strings.HasPrefix(response.Header.Get("Content-Type"), eventStream)
	response.Body = &limitedBody{ReadCloser: response.Body, byLine: streamed, overflow: w.overflow}
	return response, nil
}

func (w *webClient) send(request *http.Request, e *exchange) (*http.Response, error) {
	if origin(request.URL) != origin(w.spec.url) {
		// Under HTTP+SSE the server names the address for messages.
		return nil, fmt.Errorf("the server wants messages sent to another origin, %s, which toolcrib does not do", origin(request.URL))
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
	return w.base.RoundTrip(request)
}

// overflow ends the connection, since the SDK would resume the stream and fetch the same reply again.
func (w *webClient) overflow() {
	if !w.overflowed.Swap(true) {
		go w.tap.Close()
	}
}

// A limitedBody fails once it has given maxReplyBytes in all or, for a stream of events, in one line.
type limitedBody struct {
	io.ReadCloser
	byLine   bool
	count    int
	overflow func()
}

func (b *limitedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if last := bytes.LastIndexByte(buffer[:n], '\n'); b.byLine && last >= 0 && b.count+last <= maxReplyBytes {
		b.count = -last
	}
	if b.count += n; b.count > maxReplyBytes {
		b.overflow()
		return 0, errReplyTooLarge
	}
	return n, err
}

// An httpError is a request that did not arrive, or was answered with something other than MCP.
type httpError struct {
	cause  error
	status int
	detail string
	// answer is the JSON-RPC error in the body, if there is one.
	answer *RPCError
}

// readRefusal describes a response and leaves its body for the SDK to read again.
func readRefusal(response *http.Response) *httpError {
	body, _ := io.ReadAll(io.LimitReader(response.Body, longestRefusal))
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	refusal, parsed := &httpError{status: response.StatusCode}, parseLoosely(body)
	if code, err := strconv.ParseInt(parsed.Get("error", "code").String(), 10, 64); err == nil && parsed.Get("jsonrpc") != nil {
		refusal.answer = &RPCError{Code: code, Message: parsed.Get("error", "message").Str()}
		if data := parsed.Get("error", "data"); data != nil {
			refusal.answer.Data = data.AppendJSON(nil)
		}
		refusal.detail = refusal.answer.Message
	} else if text := strings.TrimSpace(string(body)); !strings.HasPrefix(text, "<") && len(text) <= 300 && !strings.Contains(text, "\n") {
		refusal.detail = text
	}
	if target, err := response.Location(); err == nil {
		refusal.detail = "it redirects to " + target.Scheme + "://" + target.Host + target.Path + "; give that URL if you trust it"
	} else if response.StatusCode < http.StatusMultipleChoices {
		refusal.detail = "this is a web page, not an MCP endpoint"
	} else if challenge := response.Header.Get("WWW-Authenticate"); strings.Contains(challenge, "insufficient_scope") {
		refusal.detail = challenge
	}
	return refusal
}

func (e *httpError) deniesAccess() bool {
	return e != nil && (e.status == http.StatusUnauthorized || e.status == http.StatusForbidden)
}

func (e *httpError) Error() string {
	if e.cause != nil {
		return e.cause.Error()
	}
	text := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.status, http.StatusText(e.status)))
	if e.detail != "" && !strings.EqualFold(e.detail, http.StatusText(e.status)) {
		text += ": " + e.detail
	}
	switch {
	case e.deniesAccess():
		text += "\nPass a token with --header 'Authorization: Bearer ${TOKEN}', or under the server's headers in the config." +
			"\nFor OAuth, sign in through a stdio bridge: toolcrib pull -- npx -y mcp-remote URL"
	case e.answer == nil && (e.status == http.StatusNotFound || e.status == http.StatusMethodNotAllowed):
		text += "\nCheck the URL's path: MCP endpoints often end in /mcp or /sse."
	}
	return text
}

func (e *httpError) Unwrap() error {
	if e.answer != nil && !e.deniesAccess() {
		return e.answer
	}
	return e.cause
}

// mirrorArguments copies each argument that its schema marks with x-mcp-header into a header.
func mirrorArguments(header http.Header, schema, arguments *document.Node) {
	given := arguments.ByKey()
	for _, property := range schema.Get("properties").Members() {
		value, name := given[property.Key], property.Get("x-mcp-header").Str()
		number, isNumber := value.Float()
		switch {
		case value.Is(document.Object):
			mirrorArguments(header, property, value)
		case name == "":
		case value.Is(document.String), value.Is(document.Bool):
			header.Set("Mcp-Param-"+name, headerValue(value.Text))
		case isNumber && max(number, -number) <= largestSafeWhole && number == float64(int64(number)):
			header.Set("Mcp-Param-"+name, strconv.FormatInt(int64(number), 10))
		}
	}
}

// headerValue wraps text that a header would not carry intact, as 2026-07-28 prescribes.
func headerValue(text string) string {
	const opening, closing = "=?base64?", "?="
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) || text != strings.TrimSpace(text) ||
		strings.HasPrefix(text, opening) && strings.HasSuffix(text, closing) {
		return opening + base64.StdEncoding.EncodeToString([]byte(text)) + closing
	}
	return text
}
