package backend

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// longestFailure is the most characters of a response that are quoted in the reason for a failure.
const longestFailure = 4000

// pictures holds the kinds of image that model APIs take.
var pictures = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// A restReply is a response's body.
type restReply struct {
	mediaType string
	data      []byte
	// isText says that text holds the data. value holds it too if it is JSON.
	isText bool
	text   string
	value  *document.Node
}

func readReply(contentType string, data []byte) restReply {
	mediaType, parameters, _ := mime.ParseMediaType(contentType)
	if encoding, err := htmlindex.Get(parameters["charset"]); err == nil && !strings.HasPrefix(mediaType, "image/") {
		data, _ = encoding.NewDecoder().Bytes(data) // What cannot be decoded is replaced.
	}
	reply := restReply{mediaType: mediaType, data: data}
	isMedia := slices.Contains(pictures, mediaType) || strings.HasPrefix(mediaType, "audio/")
	reply.isText = len(data) == 0 || !isMedia && utf8.Valid(data) && !slices.Contains(data, 0)
	if !reply.isText {
		return reply
	}
	reply.text = string(data)
	if strings.HasSuffix(mediaType, "json") && json.Valid(data) {
		// Written again, it costs fewer tokens, and has no needless escapes in which a credential could escape masking.
		if value, err := document.ParseValue("reply.json", data); err == nil {
			reply.value = value
			reply.text = string(value.AppendJSON(nil))
		}
	}
	return reply
}

// result turns a response into the result of an MCP tool.
func (c *restCall) result(response *http.Response) (json.RawMessage, error) {
	data, err := io.ReadAll(io.LimitReader(response.Body, live.MaxReplyBytes+1))
	if err != nil {
		return nil, c.failure(err)
	}
	if len(data) > live.MaxReplyBytes {
		return nil, &upstream.Failure{Outcome: guard.UpstreamError, Reason: live.ErrReplyTooLarge.Error()}
	}
	reply := readReply(response.Header.Get("Content-Type"), data)
	status := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", response.StatusCode, http.StatusText(response.StatusCode)))
	if response.StatusCode >= http.StatusMultipleChoices {
		return c.errorResult(response, status, reply)
	}
	result := document.NewObject(document.NewArray(c.contentOf(reply, status)).Named("content"))
	switch {
	case c.operation.WrapsResult && reply.value != nil:
		result.Append(document.NewObject(reply.value.Named("result")).Named("structuredContent"))
	case reply.value.Is(document.Object):
		result.Append(reply.value.Named("structuredContent"))
	}
	return c.Secrets.InResult(result.AppendJSON(nil), false), nil
}

func member(key, text string) *document.Node { return document.NewString(text).Named(key) }

func textContent(text string) *document.Node {
	return document.NewObject(member("type", "text"), member("text", text))
}

func (c *restCall) contentOf(reply restReply, status string) *document.Node {
	switch {
	case len(reply.data) == 0:
		return textContent(status)
	case reply.isText:
		return textContent(reply.text)
	}
	encoded := base64.StdEncoding.EncodeToString(reply.data)
	mediaType := member("mimeType", reply.mediaType)
	kind, _, _ := strings.Cut(reply.mediaType, "/")
	if kind == "audio" || slices.Contains(pictures, reply.mediaType) {
		return document.NewObject(member("type", kind), member("data", encoded), mediaType)
	}
	file := document.NewObject(member("uri", "toolcrib:response"), mediaType, member("blob", encoded))
	return document.NewObject(member("type", "resource"), file.Named("resource"))
}

// errorResult gives the model the status and the body. It is a failure in place of a result where the runtime should
// try a read again, or keep a write's idempotency key because nobody knows whether the write was made.
func (c *restCall) errorResult(response *http.Response, status string, reply restReply) (json.RawMessage, error) {
	code := response.StatusCode
	text := status
	location := response.Header.Get("Location")
	if location != "" && code < http.StatusBadRequest {
		text += ", a redirect to " + location + " that was not followed"
	}
	if reply.text != "" {
		text += ": " + reply.text
	}
	isRead := c.tool.Effect == index.EffectRead
	isUnavailable := code == http.StatusBadGateway || code == http.StatusServiceUnavailable ||
		code == http.StatusGatewayTimeout
	// An API gives these to a repeat while the first attempt may still be running.
	mayBeUnderWay := code == http.StatusRequestTimeout || code == http.StatusConflict ||
		code == http.StatusTooManyRequests
	isUnknown := code >= http.StatusInternalServerError || mayBeUnderWay && c.tool.IdempotencyKey != ""
	if isRead && isUnavailable || !isRead && isUnknown {
		return nil, &upstream.Failure{
			Outcome:  guard.UpstreamError,
			Reason:   term.Cut(c.Secrets.InFailure(text), longestFailure),
			MayRetry: response.Header.Get("Retry-After") == "",
			// The body may hold users' data, which is not for the operator's log.
			Cause: fmt.Errorf("the API answered %s", status),
		}
	}
	result := document.NewObject(document.NewArray(textContent(text)).Named("content"),
		document.NewBool(true).Named("isError"))
	return c.Secrets.InResult(result.AppendJSON(nil), true), nil
}
