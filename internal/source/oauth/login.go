package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

// mostSignIns stops a server that is never content with its scopes from opening pages without end.
const mostSignIns = 3

// An Outcome is what came of Login or Logout.
type Outcome string

// The outcomes.
const (
	SignedIn        Outcome = "signed-in"
	AlreadySignedIn Outcome = "already-signed-in"
	NotNeeded       Outcome = "not-needed"
	Revoked         Outcome = "revoked"
	// Forgotten is for an authorization server that offers no way to revoke.
	Forgotten   Outcome = "forgotten"
	NotSignedIn Outcome = "not-signed-in"
	// Unreadable is for a damaged file, which is deleted though its token cannot be revoked.
	Unreadable Outcome = "unreadable"
)

// Login signs in for as long as the server refuses try, which must reach it through Send, and stores the token.
// The token has scopes beside those that the server asks for.
func (a *Authorizer) Login(
	ctx context.Context, person Person, scopes []string, try func(context.Context) error,
) (Outcome, error) {
	if err := checkScheme(a.server); err != nil {
		return "", err
	}
	if _, err := a.store().read(); errors.Is(err, errDamaged) {
		if err := a.store().discardDamaged(ctx); err != nil {
			return "", err
		}
	}
	// The client's own token would hide the server's demand for one.
	settings := a.settings
	a.settings.ClientSecret, a.settings.PrivateKey = "", ""
	outcome := AlreadySignedIn
	for signIns := 0; ; signIns++ {
		a.takeChallenge()
		failure := try(ctx)
		demand, held := a.takeChallenge()
		scopes = union(scopes, held.Wanted)
		hasAll := len(union(held.Scopes, scopes)) == len(union(held.Scopes, nil))
		switch {
		case failure != nil && (demand == nil || signIns == mostSignIns):
			return "", failure
		case failure == nil && held.Token.AccessToken != "" && (hasAll || signIns > 0):
			return outcome, nil
		case failure == nil:
			// Some servers want a token only for calls.
			demand = &challenge{metadataURL: held.MetadataURL, scopes: held.Scopes}
		}
		d, err := a.discover(ctx, demand)
		if failure == nil && held.Token.AccessToken == "" && (err != nil || d.metadataURL == "") {
			return NotNeeded, nil //nolint:nilerr // An open server need have no metadata.
		} else if err != nil {
			return "", err
		}
		asked := union(a.scopesFor(demand, d), scopes)
		if demand.moreScope || failure == nil {
			asked = union(asked, held.Scopes)
		}
		if err := a.signIn(ctx, person, settings, d, asked); err != nil {
			return "", err
		}
		outcome = SignedIn
	}
}

func (a *Authorizer) takeChallenge() (demand *challenge, held grant) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	demand, a.challenge = a.challenge, nil
	if a.grant != nil {
		held = *a.grant
	}
	return demand, held
}

// signIn has the SDK register the client, send the person to the authorization server and trade the code for a token.
func (a *Authorizer) signIn(
	ctx context.Context, person Person, settings Settings, d *discovery, scopes []string,
) error {
	back, err := listen(settings.RedirectPort)
	if err != nil {
		return err
	}
	defer back.close()
	var g *grant
	config := registration(settings, back.address)
	config.Client = a.sdkClient(d)
	config.ScopeFilter = func([]string) []string { return scopes }
	config.AuthorizationCodeFetcher = func(
		ctx context.Context, args *auth.AuthorizationArgs,
	) (*auth.AuthorizationResult, error) {
		return a.fetchCode(ctx, person, back, args.URL)
	}
	config.NewTokenSource = func(
		_ context.Context, client *oauth2.Config, token *oauth2.Token,
	) (oauth2.TokenSource, error) {
		g = &grant{
			Resource: d.Resource, MetadataURL: d.metadataURL, TokenURL: client.Endpoint.TokenURL,
			RevocationURL: d.issuer.RevocationEndpoint,
			ClientID:      client.ClientID, ClientSecret: client.ClientSecret, AuthStyle: client.Endpoint.AuthStyle,
			Token: *token, Scopes: scopes,
		}
		return oauth2.StaticTokenSource(token), nil
	}
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	// The SDK starts from a refused request, so it is given one that leads to what discover has checked.
	resource, err := url.Parse(d.Resource)
	if err != nil {
		return err
	}
	refusal := &http.Response{StatusCode: http.StatusUnauthorized, Header: http.Header{}, Body: http.NoBody}
	refusal.Header.Set("WWW-Authenticate", fmt.Sprintf("Bearer resource_metadata=%q", d.metadataURL))
	if d.metadataURL == "" {
		refusal.Header = nil
	}
	if err := handler.Authorize(ctx, &http.Request{URL: resource}, refusal); err != nil {
		return explain(err)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.store().locked(ctx, func() error { return a.store().write(a.use(g)) })
}

func registration(settings Settings, redirect string) *auth.AuthorizationCodeHandlerConfig {
	config := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: redirect, RequestRefreshToken: true, AcceptUnadvertisedIss: true,
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{
				ClientName: "toolcrib", RedirectURIs: []string{redirect}, TokenEndpointAuthMethod: "none",
				GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
			},
		},
	}
	// The SDK would prefer the document, and the specification puts a client that is already registered first.
	if settings.ClientMetadataURL != "" && settings.ClientID == "" {
		config.ClientIDMetadataDocumentConfig = &auth.ClientIDMetadataDocumentConfig{URL: settings.ClientMetadataURL}
	}
	if settings.ClientID != "" {
		config.PreregisteredClient = &oauthex.ClientCredentials{ClientID: settings.ClientID, Issuer: settings.Issuer}
		if settings.ClientSecret != "" {
			config.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: settings.ClientSecret}
		}
	}
	return config
}

func explain(err error) error {
	text := err.Error()
	if strings.Contains(text, "registration methods") || strings.Contains(text, "failed to register") {
		return fmt.Errorf("%w\nRegister a client with the provider, and put its client_id under the server's oauth "+
			"in the config", err)
	}
	return withoutBody(err)
}

// Logout revokes the stored token and forgets it. It forgets it even if revoking fails.
func (a *Authorizer) Logout(ctx context.Context) (outcome Outcome, err error) {
	outcome = NotSignedIn
	err = a.store().update(ctx, func(g *grant) (bool, error) {
		var failure error
		a.use(g)
		outcome = Forgotten
		if g.RevocationURL != "" {
			// Not every provider can revoke an access token, and ending the refresh token ends those made from it.
			outcome = Revoked
			failure = a.revoke(ctx, g, "access_token", g.Token.AccessToken)
			if g.Token.RefreshToken != "" {
				failure = a.revoke(ctx, g, "refresh_token", g.Token.RefreshToken)
			}
		}
		if failure != nil {
			failure = fmt.Errorf("the token is forgotten, but revoking it failed (%w); withdraw toolcrib's access "+
				"at the provider", failure)
		}
		return false, errors.Join(os.Remove(string(a.store())), failure)
	})
	if errors.Is(err, errDamaged) {
		return Unreadable, a.store().discardDamaged(ctx)
	}
	return outcome, err
}
