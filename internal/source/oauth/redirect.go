package oauth

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
)

// A Person is whoever signs in.
type Person struct {
	// Visit shows the page to sign in at, and returns at once.
	Visit func(address string)
	// Pasted gives the addresses that the browser was sent back to, where it cannot reach this machine. It may be nil.
	Pasted <-chan string
	// Patience is how long they have for each page.
	Patience time.Duration
}

// A callback is the address on this machine that the browser is sent back to.
type callback struct {
	address string
	server  *http.Server
	arrived chan url.Values
}

func listen(port int) (*callback, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	c := &callback{address: "http://" + listener.Addr().String() + "/callback", arrived: make(chan url.Values, 1)}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /callback", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(w, "toolcrib has the answer. You can close this page and go back to the terminal.")
		select {
		case c.arrived <- r.URL.Query():
		default:
		}
	})
	c.server = &http.Server{Handler: routes, ReadHeaderTimeout: requestWait}
	go c.server.Serve(listener) //nolint:errcheck // It always ends with an error, when closed.
	return c, nil
}

// close gives the browser a moment to get its page.
func (c *callback) close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = c.server.Shutdown(ctx)
}

// fetchCode sends the person to a page, and waits for the answer. The SDK checks its state and issuer.
func (a *Authorizer) fetchCode(
	ctx context.Context, person Person, back *callback, page string,
) (*auth.AuthorizationResult, error) {
	address, err := url.Parse(page)
	if err == nil {
		_, err = a.guard.check(ctx, address)
	}
	if err != nil {
		return nil, err
	}
	person.Visit(page)
	ctx, cancel := context.WithTimeoutCause(ctx, person.Patience,
		fmt.Errorf("nobody signed in within %gs", person.Patience.Seconds()))
	defer cancel()
	var answer url.Values
	for answer == nil {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case answer = <-back.arrived:
		case line := <-person.Pasted:
			if pasted, err := url.Parse(strings.Trim(line, " \t\r'\"")); err == nil && pasted.RawQuery != "" {
				answer = pasted.Query()
			}
		}
	}
	a.hide(answer.Get("code"))
	switch {
	case answer.Get("state") != address.Query().Get("state"):
		return nil, errors.New("the answer's state is not that of this sign-in; run login again, and use the page " +
			"that it opens")
	case answer.Get("code") == "":
		return nil, fmt.Errorf("the sign-in was refused: %s", answer.Get("error"))
	}
	return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
}
