// Package opa asks Open Policy Agent about calls, over its data API. It links nothing of OPA itself.
package opa

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

// DefaultTimeout suits an engine on the same machine or network.
const DefaultTimeout = 5 * time.Second

const (
	longestAnswer = 1 << 20
	longestCause  = 1000
)

// Client asks one rule. Its Decide is that of a [guard.Approver].
type Client struct {
	// URL is such as http://localhost:8181/v1/data/toolcrib/decision.
	URL    string
	Header http.Header
	// Timeout is [DefaultTimeout] if it is 0.
	Timeout time.Duration
}

// Decide posts {"input": request}, and takes a result that is a boolean or {"decision", "reason"}. Its errors never
// quote the URL.
func (c Client) Decide(ctx context.Context, request guard.Request) (guard.Ruling, error) {
	if c.Timeout == 0 {
		c.Timeout = DefaultTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	answer, err := c.post(ctx, request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if err != nil {
		return guard.Ruling{}, err
	}
	return rulingIn(answer)
}

func (c Client) post(ctx context.Context, request guard.Request) ([]byte, error) {
	body, err := json.Marshal(struct {
		Input guard.Request `json:"input"`
	}{request})
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the URL is not valid")
	}
	post.Header.Set("Content-Type", "application/json")
	maps.Copy(post.Header, c.Header)
	// A redirect would let another address decide, and could turn the request into one without its input.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(post)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, longestAnswer))
	if status := response.StatusCode; status != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d %s%s", status, http.StatusText(status), causeIn(answer))
	}
	return answer, err
}

// A fault is an error as OPA reports it.
type fault struct {
	Message  string  `json:"message"`
	Errors   []fault `json:"errors"`
	Location struct {
		File string `json:"file"`
		Row  int    `json:"row"`
	} `json:"location"`
}

// causeIn returns what OPA says went wrong, such as a conflict between two rules, after a colon.
func causeIn(answer []byte) string {
	var reported fault
	if json.Unmarshal(answer, &reported) != nil || reported.Message == "" {
		return ""
	}
	cause := ": " + reported.Message
	for _, detail := range reported.Errors {
		cause += "; "
		if detail.Location.File != "" {
			cause += fmt.Sprintf("%s:%d: ", detail.Location.File, detail.Location.Row)
		}
		cause += detail.Message
	}
	return term.Line(term.Cut(cause, longestCause))
}

func rulingIn(answer []byte) (ruling guard.Ruling, _ error) {
	var body struct {
		Result jsontext.Value `json:"result"`
	}
	if json.Unmarshal(answer, &body) != nil {
		return ruling, errors.New("the answer is not a JSON object")
	}
	switch body.Result.Kind() {
	case 't':
		return guard.Ruling{Decision: guard.Allow}, nil
	case 'f':
		return guard.Ruling{Decision: guard.Deny}, nil
	case 0:
		return ruling, errors.New("the decision is undefined; check the URL's path, and give the rule a default")
	}
	err := json.Unmarshal(body.Result, &ruling)
	isDecision := ruling.Decision == guard.Allow || ruling.Decision == guard.Ask || ruling.Decision == guard.Deny
	if err != nil || !isDecision {
		return guard.Ruling{}, errors.New(
			`the result is neither a boolean nor {"decision": "allow", "ask" or "deny", "reason": TEXT}`,
		)
	}
	return ruling, nil
}
