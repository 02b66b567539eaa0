// Package oauth signs in to hosted MCP servers, keeps their tokens, and adds them to requests.
package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

const (
	// requestWait limits each request to an authorization server.
	requestWait = 30 * time.Second
	// renewalPause keeps a server that refuses a new token from being brought one after another.
	renewalPause = 10 * time.Second
)

// Settings is what a config says of signing in to one server. Most servers need none of it.
type Settings struct {
	ClientID          string   `json:"client_id" doc:"An ID registered beforehand. Without one, login registers toolcrib."`
	ClientSecret      string   `json:"client_secret" doc:"The client's secret, as ${VAR}. If nobody has logged in, it is used to get a token."`
	PrivateKey        string   `json:"private_key" doc:"A private key in PEM, as ${VAR}, to use in place of client_secret."`
	ClientMetadataURL string   `json:"client_metadata_url" doc:"The address of a client ID metadata document, for servers that take one."`
	Issuer            string   `json:"issuer" doc:"The only authorization server that may be used. It may be on a private network."`
	Scopes            []string `json:"scopes" doc:"The scopes to ask for, in place of those that the server names."`
	RedirectPort      int      `json:"redirect_port" doc:"The port of http://127.0.0.1:PORT/callback, if the client is registered with one."`
}

// An Authorizer holds the token of one server. It is safe for concurrent use, also by several processes.
type Authorizer struct {
	server   *url.URL
	settings Settings
	client   *http.Client
	guard    *guard
	// hide is told of each token and code before it is used, so that no message quotes it.
	hide func(secret string)

	mutex sync.Mutex
	// grant is nil until the store has been read, and empty if there is no token.
	grant *grant
	// unsaved says that the store lacks the refresh token of grant.
	unsaved bool
	// renewed is when a new token was last sought, unless the server has taken one since.
	renewed time.Time
	// failure is why that came to nothing, if it was an error.
	failure error
	// challenge is the server's latest demand for a token, and nil if it has made none.
	challenge *challenge
}

// New returns the authorizer of the server at an address. It reads and sends nothing yet.
func New(server *url.URL, settings Settings, hide func(secret string)) *Authorizer {
	canonical := &url.URL{Scheme: server.Scheme, Host: hostOf(server), Path: server.Path, RawPath: server.RawPath}
	g := newGuard(canonical, settings.Issuer)
	client := &http.Client{Transport: g, Timeout: requestWait, CheckRedirect: checkRedirect}
	return &Authorizer{server: canonical, settings: settings, client: client, guard: g, hide: hide}
}

// hostOf leaves out a port that goes without saying.
func hostOf(address *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(address.Host),
		map[string]string{"http": ":80", "https": ":443"}[address.Scheme])
}

// covers reports whether an address is the resource or lies below it.
func covers(resource string, address *url.URL) bool {
	outer, err := url.Parse(resource)
	folder := func(u *url.URL) string { return strings.TrimSuffix(path.Clean("/"+u.Path), "/") + "/" }
	return err == nil && outer.Scheme == address.Scheme && hostOf(outer) == hostOf(address) &&
		strings.HasPrefix(folder(address), folder(outer))
}

// A challenge is what a 401 or 403 says about the token that the server wants.
type challenge struct {
	metadataURL string
	scopes      []string
	// moreScope says that the token is good, but not for this request.
	moreScope bool
}

func challengeOf(response *http.Response) *challenge {
	c := &challenge{}
	// A header that cannot be parsed says no more than none.
	offered, _ := oauthex.ParseWWWAuthenticate(response.Header.Values("WWW-Authenticate"))
	for _, one := range offered {
		if one.Scheme == "bearer" {
			c = &challenge{
				one.Params["resource_metadata"], strings.Fields(one.Params["scope"]),
				one.Params["error"] == "insufficient_scope",
			}
		}
	}
	if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden && c.moreScope {
		return c
	}
	return nil
}

// Send makes a request to the server's origin with its token, if there is one. If the server refuses that, it gets a
// new one where no person is needed, and tries once more.
func (a *Authorizer) Send(request *http.Request, next http.RoundTripper) (*http.Response, error) {
	used, err := a.current(request.Context())
	if err != nil {
		return nil, err
	}
	response, demand, err := a.sendWith(used, request, next)
	if demand == nil || request.Body != nil && request.GetBody == nil {
		return response, err
	}
	renewed, err := a.answer(request.Context(), used, demand)
	if err == nil && renewed.Token.AccessToken == used.Token.AccessToken {
		return response, nil
	}
	response.Body.Close()
	if err == nil && request.Body != nil {
		request = request.Clone(request.Context())
		request.Body, err = request.GetBody()
	}
	if err != nil {
		return nil, err
	}
	response, _, err = a.sendWith(renewed, request, next)
	return response, err
}

func (a *Authorizer) sendWith(
	g *grant, request *http.Request, next http.RoundTripper,
) (*http.Response, *challenge, error) {
	// One origin may hold several resources, and a redirect may lead to another.
	strayed := request.Response != nil && !covers(g.Resource, request.URL)
	if g.Token.AccessToken != "" && !strayed {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+g.Token.AccessToken)
	}
	response, err := next.RoundTrip(request)
	if err != nil || strayed && g.Token.AccessToken != "" {
		return response, nil, err
	}
	demand := challengeOf(response)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if demand != nil {
		a.challenge = demand
	} else if a.grant == g {
		a.renewed = time.Time{}
	}
	return response, demand, nil
}

func (a *Authorizer) use(g *grant) *grant {
	for _, secret := range []string{g.Token.AccessToken, g.Token.RefreshToken, g.ClientSecret} {
		a.hide(secret)
	}
	a.grant = g
	return g
}

// current returns the grant, renewed if its token has run out.
func (a *Authorizer) current(ctx context.Context) (*grant, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.unsaved {
		if err := a.store().locked(ctx, a.saveRefreshed); err != nil {
			return nil, err
		}
	}
	if a.grant == nil {
		stored, err := a.store().read()
		if err != nil {
			return nil, err
		}
		a.use(stored)
	}
	if a.grant.Token.AccessToken == "" || a.grant.Token.Valid() {
		return a.grant, nil
	}
	return a.renew(ctx, &challenge{scopes: a.grant.Scopes, metadataURL: a.grant.MetadataURL})
}

// answer returns the grant to try after the server has refused the one that was used.
func (a *Authorizer) answer(ctx context.Context, used *grant, demand *challenge) (*grant, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.grant != used {
		return a.grant, nil
	}
	return a.renew(ctx, demand)
}

// renew takes the token that another process has stored meanwhile, or else refreshes the stored one, or else uses the
// client's own credentials. If only a person could help, the grant stays as it is.
func (a *Authorizer) renew(ctx context.Context, demand *challenge) (*grant, error) {
	tooSoon := time.Since(a.renewed) < renewalPause
	if !tooSoon {
		a.renewed, a.failure = time.Now(), nil
	}
	err := a.store().update(ctx, func(stored *grant) (changed bool, err error) {
		switch {
		case stored.Token.AccessToken != a.grant.Token.AccessToken && stored.Token.Valid():
			a.grant, a.failure = a.use(stored), nil
			return false, nil
		case demand.moreScope:
			stored.Wanted = union(stored.Wanted, demand.scopes)
			return true, nil
		case a.use(stored).Token.RefreshToken == "", tooSoon:
			return false, nil
		}
		return false, a.refreshStored(ctx, *stored)
	})
	// After a lasting refusal the login has ended. The server's own refusal follows, and says what to run.
	refusal, ok := errors.AsType[*tokenRefusal](err)
	if err != nil && (!ok || !refusal.lasts()) {
		a.failure = err
	}
	needsOwn := a.grant.Token.AccessToken == "" || a.grant.ofClient
	if a.failure == nil && !tooSoon && needsOwn && a.settings.ClientSecret+a.settings.PrivateKey != "" {
		var own *grant
		own, a.failure = a.clientCredentials(ctx, demand)
		if a.failure == nil {
			a.use(own)
		}
	}
	return a.grant, a.failure
}

// refreshStored trades the refresh token for a new grant and saves that. The caller holds the store's lock.
func (a *Authorizer) refreshStored(ctx context.Context, g grant) error {
	// A refresh token may be good for one use only, so it is not spent unless the file can be written.
	if err := a.store().write(&g); err != nil {
		return fmt.Errorf("the token was not refreshed, since the new one could not be saved: %w", err)
	}
	if err := a.refresh(ctx, &g); err != nil {
		return err
	}
	a.use(&g)
	return a.saveRefreshed()
}

// saveRefreshed saves a grant that exists nowhere else. Until that works, every request tries again and fails.
func (a *Authorizer) saveRefreshed() error {
	err := a.store().write(a.grant)
	a.unsaved = err != nil
	if err != nil {
		return fmt.Errorf("the refreshed token could not be saved, so toolcrib login may be needed again: %w", err)
	}
	return nil
}

func union(these, those []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(these, those))))
}

func (a *Authorizer) withClient(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, a.client)
}
