package oauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

const largestMetadata = 1 << 20

// A discovery is what a server and its authorization server say of themselves.
type discovery struct {
	oauthex.ProtectedResourceMetadata
	// metadataURL is empty for a server of MCP 2025-03-26, which has no such document and is its own issuer.
	metadataURL string
	issuer      oauthex.AuthServerMeta
}

// discover comes before the SDK's own, which takes a resource that does not match for a missing document, refuses
// one that is the server's origin, and does not say what it found.
func (a *Authorizer) discover(ctx context.Context, demand *challenge) (*discovery, error) {
	if a.settings.ClientSecret != "" && a.settings.Issuer == "" && !a.guard.local {
		return nil, errors.New("a client_secret needs an issuer under the server's oauth in the config, " +
			"or it would go to whichever authorization server this server names")
	}
	if err := checkScheme(a.server); err != nil {
		return nil, err
	}
	origin := a.server.Scheme + "://" + a.server.Host
	wellKnown := origin + "/.well-known/oauth-protected-resource"
	d := &discovery{}
	for _, address := range []string{
		demand.metadataURL, wellKnown + strings.TrimSuffix(a.server.EscapedPath(), "/"), wellKnown,
	} {
		if err := a.fetchMetadata(ctx, address, d); err != nil {
			return nil, err
		} else if d.metadataURL != "" {
			break
		}
	}
	switch {
	case d.metadataURL == "":
		d.Resource = a.server.String()
		d.AuthorizationServers = []string{origin}
	case !covers(d.Resource, a.server):
		return nil, fmt.Errorf("the server asks for a token for another resource, %s", d.Resource)
	case len(d.AuthorizationServers) == 0:
		return nil, errors.New("the server's metadata names no authorization server")
	}
	name, err := a.chooseIssuer(d.AuthorizationServers)
	if err != nil {
		return nil, err
	}
	d.AuthorizationServers = []string{name}
	issuer, err := auth.GetAuthServerMetadata(ctx, name, a.sdkClient(nil))
	d.issuer = *cmp.Or(issuer, &oauthex.AuthServerMeta{TokenEndpoint: name + "/token"})
	return d, err
}

// chooseIssuer returns the authorization server that the config names or, if it names none, the first that is offered.
func (a *Authorizer) chooseIssuer(offered []string) (string, error) {
	wanted := strings.TrimSuffix(a.settings.Issuer, "/")
	for _, name := range offered {
		if wanted == "" || strings.TrimSuffix(name, "/") == wanted {
			return name, nil
		}
	}
	return "", fmt.Errorf("the server's authorization server is %s, and the config allows only %s",
		strings.Join(offered, " or "), a.settings.Issuer)
}

// fetchMetadata leaves d as it is if no document is at the address.
func (a *Authorizer) fetchMetadata(ctx context.Context, address string, d *discovery) error {
	if address == "" {
		return nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := a.client.Do(request)
	if refused, ok := errors.AsType[*steered](err); ok {
		return refused
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	var found oauthex.ProtectedResourceMetadata
	if response.StatusCode == http.StatusOK &&
		json.NewDecoder(io.LimitReader(response.Body, largestMetadata)).Decode(&found) == nil && found.Resource != "" {
		d.ProtectedResourceMetadata = found
		d.metadataURL = address
	}
	return nil
}

// scopesFor prefers the config's scopes, then those that the server asked for, then all that it has.
func (a *Authorizer) scopesFor(demand *challenge, d *discovery) []string {
	switch {
	case len(a.settings.Scopes) > 0 && !demand.moreScope:
		return a.settings.Scopes
	case len(demand.scopes) > 0:
		return demand.scopes
	}
	return d.ScopesSupported
}
