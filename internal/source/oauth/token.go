package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// A tokenRefusal is a token endpoint's answer, without the body, which may quote what it was sent.
type tokenRefusal struct {
	status int
	code   string
}

func (r *tokenRefusal) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the authorization server refused a token: HTTP %d %s", r.status, r.code))
}

func (r *tokenRefusal) lasts() bool {
	return r.status < http.StatusInternalServerError && r.status != http.StatusTooManyRequests
}

func withoutBody(err error) error {
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// Some servers put a sentence in place of the code, and it may quote what they were sent.
		code, _, _ := strings.Cut(refused.ErrorCode, " ")
		if strings.Trim(code, "abcdefghijklmnopqrstuvwxyz_") != "" {
			code = ""
		}
		return &tokenRefusal{refused.Response.StatusCode, code}
	}
	return err
}

// request asks for a token for the grant's resource. Package clientcredentials is the part of x/oauth2 that can name
// one.
func (a *Authorizer) request(ctx context.Context, g *grant, form url.Values) error {
	form.Set("resource", g.Resource)
	asking := clientcredentials.Config{
		ClientID: g.ClientID, ClientSecret: g.ClientSecret, TokenURL: g.TokenURL, AuthStyle: g.AuthStyle,
		EndpointParams: form,
	}
	token, err := asking.Token(a.withClient(ctx))
	if err == nil {
		g.Token = *token
	}
	return withoutBody(err)
}

func (a *Authorizer) refresh(ctx context.Context, g *grant) error {
	// Giving up half way would lose the token that replaces this one.
	return a.request(context.WithoutCancel(ctx), g, url.Values{
		"grant_type": {"refresh_token"}, "refresh_token": {g.Token.RefreshToken},
	})
}

// clientCredentials gets a token for the client itself.
func (a *Authorizer) clientCredentials(ctx context.Context, demand *challenge) (*grant, error) {
	d, err := a.discover(ctx, demand)
	if err != nil {
		return nil, err
	}
	g := &grant{
		Resource: d.Resource, MetadataURL: d.metadataURL, TokenURL: d.issuer.TokenEndpoint, ofClient: true,
		ClientID: a.settings.ClientID, ClientSecret: a.settings.ClientSecret, AuthStyle: oauth2.AuthStyleInHeader,
		Scopes: union(a.grant.Scopes, a.scopesFor(demand, d)),
	}
	form := url.Values{}
	if len(g.Scopes) > 0 {
		form.Set("scope", strings.Join(g.Scopes, " "))
	}
	methods := d.issuer.TokenEndpointAuthMethodsSupported
	if len(methods) > 0 && !slices.Contains(methods, "client_secret_basic") {
		g.AuthStyle = oauth2.AuthStyleInParams
	}
	if a.settings.PrivateKey != "" {
		assertion, err := a.assertion(cmp.Or(d.issuer.Issuer, g.TokenURL))
		if err != nil {
			return nil, err
		}
		g.AuthStyle = oauth2.AuthStyleInParams
		form.Set("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer")
		form.Set("client_assertion", assertion)
	}
	if err := a.request(ctx, g, form); err != nil {
		return nil, fmt.Errorf("with the config's client credentials: %w\n"+
			"If that client is for people, run toolcrib login first", err)
	}
	return g, nil
}

// assertion proves to an authorization server that the client holds its private key.
func (a *Authorizer) assertion(audience string) (string, error) {
	now := time.Now()
	id := a.settings.ClientID
	pem := []byte(a.settings.PrivateKey)
	claims := jwt.RegisteredClaims{
		Issuer: id, Subject: id, Audience: []string{audience}, ID: rand.Text(),
		IssuedAt: jwt.NewNumericDate(now), ExpiresAt: jwt.NewNumericDate(now.Add(5 * time.Minute)),
	}
	if key, err := jwt.ParseRSAPrivateKeyFromPEM(pem); err == nil {
		return jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(key)
	}
	if key, err := jwt.ParseECPrivateKeyFromPEM(pem); err == nil {
		return jwt.NewWithClaims(jwt.SigningMethodES256, claims).SignedString(key)
	}
	return "", errors.New("private_key must be an RSA or P-256 key in PEM")
}

// revoke tells the authorization server that a token is no longer wanted, as RFC 7009 has it.
func (a *Authorizer) revoke(ctx context.Context, g *grant, kind, token string) error {
	form := url.Values{"token": {token}, "token_type_hint": {kind}, "client_id": {g.ClientID}}
	inHeader := g.ClientSecret != "" && g.AuthStyle != oauth2.AuthStyleInParams
	if g.ClientSecret != "" && !inHeader {
		form.Set("client_secret", g.ClientSecret)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, g.RevocationURL, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if inHeader {
		request.SetBasicAuth(url.QueryEscape(g.ClientID), url.QueryEscape(g.ClientSecret))
	}
	response, err := a.client.Do(request)
	if err != nil {
		return err
	}
	response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("HTTP %d", response.StatusCode)
	}
	return nil
}
