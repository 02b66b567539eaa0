package enrich

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/go-retryablehttp"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

// DefaultTimeout is the time that a model gets for one answer.
const DefaultTimeout = 10 * time.Minute

const (
	mostRetries = 5
	// longestWait is the longest Retry-After that is sat out. A quota that returns tomorrow is an error.
	longestWait       = 10 * time.Minute
	largestReply      = 16 << 20
	longestErrorShown = 300
	completionsPath   = "/chat/completions"
)

// ErrBadAnswer is wrapped by the error for a model that replied, but not with an answer. Other prompts may fare better.
var ErrBadAnswer = errors.New("the model gave no usable answer")

// An Endpoint is a model behind an OpenAI-compatible API. It is safe for concurrent use.
type Endpoint struct {
	url        *url.URL
	model, key string
	client     *retryablehttp.Client
}

// EndpointOptions says how to reach a model.
type EndpointOptions struct {
	// URL is the API's base, such as http://localhost:8080/v1. Key may be empty.
	URL, Model, Key string
	// Timeout is for one answer, by default DefaultTimeout.
	Timeout time.Duration
	// Waiting hears of each pause before a retry.
	Waiting func(reason string, wait time.Duration)
}

// NewEndpoint sends nothing.
func NewEndpoint(options EndpointOptions) (*Endpoint, error) {
	address, err := url.Parse(strings.TrimSpace(options.URL))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		// The URL is not quoted, as it may hold a key.
		return nil, errors.New("the endpoint must be the base URL of an API, such as http://localhost:8080/v1")
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), completionsPath) + completionsPath

	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = mostRetries
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	// The user was told which host gets the tools and the key.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client.CheckRetry = shouldRetry
	client.Backoff = func(least, most time.Duration, attempt int, response *http.Response) time.Duration {
		wait := retryablehttp.DefaultBackoff(least, most, attempt, response)
		reason := "dropped the connection"
		if response != nil {
			reason = "answered " + response.Status
		}
		options.Waiting(address.Host+" "+reason, wait)
		return wait
	}
	return &Endpoint{url: address, model: options.Model, key: strings.TrimSpace(options.Key), client: client}, nil
}

// shouldRetry retries a busy or failing API and a broken connection, but not a host that is absent or too slow.
func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err != nil {
		return ctx.Err() == nil && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)), nil
	}
	if retryablehttp.DefaultBackoff(0, 0, 0, response) > longestWait {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, nil)
}

// Host returns where prompts are sent.
func (e *Endpoint) Host() string { return e.url.Host }

// Model returns the model's name.
func (e *Endpoint) Model() string { return e.model }

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Ask sends a prompt. If the reply is no valid answer, it tells the model why and asks once more.
func (e *Endpoint) Ask(ctx context.Context, prompt *Prompt) (*Answer, error) {
	messages := []message{{"user", prompt.Text}}
	reply, err := e.complete(ctx, messages)
	if err != nil {
		return nil, err
	}
	answer, fault := reply.answer()
	if fault == nil {
		return answer, nil
	}
	// The bad reply is not sent back: it may be what filled the model's context.
	messages[0].Content += fmt.Sprintf("\nAn earlier reply could not be read (%v). Reply with only valid JSON.\n",
		fault)
	reply, err = e.complete(ctx, messages)
	if err != nil {
		return nil, err
	}
	answer, fault = reply.answer()
	if fault != nil {
		return nil, fmt.Errorf("%w to %s: %s", ErrBadAnswer, prompt.Name, e.withoutKey(fault.Error()))
	}
	return answer, nil
}

type choice struct {
	Message      message `json:"message"`
	FinishReason string  `json:"finish_reason"`
}

func (c *choice) answer() (*Answer, error) {
	answer, err := ParseAnswer("reply", c.Message.Content)
	if err != nil && c.FinishReason == "length" {
		return nil, errors.New(
			"the reply was cut off at the model's limit; ask about fewer tools at a time with --batch")
	}
	return answer, err
}

// complete sends only the model and the messages. Every other field, even temperature, is refused by some API.
func (e *Endpoint) complete(ctx context.Context, messages []message) (*choice, error) {
	body, err := json.Marshal(struct {
		Model    string    `json:"model"`
		Messages []message `json:"messages"`
	}{e.model, messages}, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	response, data, err := e.post(ctx, body) //nolint:bodyclose // post has read and closed the body.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// The wrapper quotes the whole URL.
		err = failed.Err
	}
	if err != nil {
		return nil, fmt.Errorf("no answer from %s: %w", e.Host(), err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s: %s%s",
			e.Host(), response.Status, e.errorText(data), e.adviceFor(response))
	}
	var completion struct {
		Choices []choice `json:"choices"`
	}
	if json.Unmarshal(data, &completion, jsontext.AllowInvalidUTF8(true)) != nil || len(completion.Choices) == 0 {
		return nil, fmt.Errorf("%s did not answer with a chat completion: %s", e.Host(), e.errorText(data))
	}
	return &completion.Choices[0], nil
}

func (e *Endpoint) post(ctx context.Context, body []byte) (*http.Response, []byte, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, e.url.String(), body)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.key != "" {
		request.Header.Set("Authorization", "Bearer "+e.key)
	}
	response, err := e.client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, largestReply+1))
	if len(data) > largestReply {
		return nil, nil, errors.New("the reply is over 16 MiB")
	}
	return response, data, err
}

// errorText returns the message in the body of an API's error, or else the start of that body.
func (e *Endpoint) errorText(data []byte) string {
	var body struct {
		Error struct {
			Message string `json:"message"`
		} `json:"error"`
	}
	text := string(data)
	if json.Unmarshal(data, &body) == nil {
		text = cmp.Or(body.Error.Message, text)
	}
	return term.Cut(term.Unwrap(e.withoutKey(cmp.Or(text, "no reason was given"))), longestErrorShown)
}

// withoutKey masks the credentials, which an API's error may quote.
func (e *Endpoint) withoutKey(text string) string {
	password, _ := e.url.User.Password()
	for _, secret := range []string{e.key, password, e.url.RawQuery} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}

func (e *Endpoint) adviceFor(response *http.Response) string {
	status := response.StatusCode
	switch {
	case status == http.StatusUnauthorized && e.key == "":
		return "\nPut the API's key in TOOLCRIB_MODEL_KEY."
	case status == http.StatusNotFound:
		return "\nCheck the model's name, and that the endpoint is the API's base URL, which usually ends in /v1."
	case status/100 == 3:
		return "\nA redirect is not followed. Give the address that it leads to as the endpoint."
	}
	return ""
}
