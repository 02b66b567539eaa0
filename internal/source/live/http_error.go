package live

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

const longestRefusal = 64 << 10

// An httpError is a request that did not arrive, or was answered with something other than MCP.
type httpError struct {
	cause  error
	status int
	detail string
	// advice is for a refusal that denies access.
	advice string
	// answer is the JSON-RPC error in the body, if there is one.
	answer *RPCError
}

// readRefusal describes a response and leaves its body for the SDK to read again.
func readRefusal(response *http.Response, spec *Spec) *httpError {
	body, _ := io.ReadAll(io.LimitReader(response.Body, longestRefusal))
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	refusal := &httpError{status: response.StatusCode, advice: spec.loginAdvice()}
	parsed := parseLoosely(body)
	code, err := strconv.ParseInt(parsed.Get("error", "code").String(), 10, 64)
	text := strings.TrimSpace(string(body))
	isOneShortLine := !strings.HasPrefix(text, "<") && len(text) <= 300 && !strings.Contains(text, "\n")
	if err == nil && parsed.Get("jsonrpc") != nil {
		refusal.answer = &RPCError{Code: code, Message: parsed.Get("error", "message").Str()}
		data := parsed.Get("error", "data")
		if data != nil {
			refusal.answer.Data = data.AppendJSON(nil)
		}
		refusal.detail = refusal.answer.Message
	} else if isOneShortLine {
		refusal.detail = text
	}
	if target, err := response.Location(); err == nil {
		refusal.detail = "it redirects to " + target.Scheme + "://" + target.Host + target.Path +
			"; give that URL if you trust it"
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
		text += "\n" + e.advice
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
