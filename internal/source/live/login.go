package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/toolcrib/toolcrib/internal/source/oauth"
	"github.com/toolcrib/toolcrib/internal/source/secret"
)

func (s *Spec) setAuthorizer(written *oauth.Settings, variables *expander) {
	if s.header.Get("Authorization") != "" {
		return
	}
	settings := *cmp.Or(written, &oauth.Settings{})
	// The variables may be set only in CI, while people log in.
	optional := expander{lookup: variables.lookup, secrets: new(secret.Set)}
	for _, field := range []*string{&settings.ClientID, &settings.ClientSecret, &settings.PrivateKey} {
		*field = optional.expand(*field)
	}
	settings.Issuer = variables.expand(settings.Issuer)
	settings.ClientMetadataURL = variables.expand(settings.ClientMetadataURL)
	s.secrets.Add("secret", settings.ClientSecret)
	s.unsetForOAuth = optional.err()
	s.authorizer = oauth.New(s.url, settings, s.secrets.AddToken)
}

// loginAdvice says what to do about a server that denies access.
func (s *Spec) loginAdvice() string {
	if s.authorizer == nil {
		return "Check the Authorization header or the URL's user; without either, toolcrib login can sign in."
	}
	name := "URL"
	if s.Configured {
		name = s.Name
	} else if plain := s.url.Scheme + "://" + s.url.Host + s.url.EscapedPath(); secret.HarmlessURL(plain) {
		name = plain
	}
	advice := "To sign in, run: toolcrib login " + name + "\n" +
		"Or pass a token with --header 'Authorization: Bearer ${TOKEN}', or under the server's headers in the config."
	if s.unsetForOAuth != nil {
		advice += "\nThe config's client credentials were not used: " + s.unsetForOAuth.Error() + "."
	}
	return advice
}

// Login signs a person in to a remote server, and lists its tools to see that the token is taken. Each listing gets
// timeout.
func Login(
	ctx context.Context,
	spec *Spec,
	person oauth.Person,
	scopes []string,
	timeout time.Duration,
	options Options,
) (oauth.Outcome, error) {
	if err := spec.canLogIn(); err != nil {
		return "", err
	}
	outcome, err := spec.authorizer.Login(ctx, person, scopes, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		session, err := Open(ctx, spec, options)
		if err != nil {
			return err
		}
		defer session.Close()
		_, err = session.List(ctx)
		return err
	})
	return outcome, spec.failure("login", err)
}

// Logout revokes and forgets the token of a remote server.
func Logout(ctx context.Context, spec *Spec) (oauth.Outcome, error) {
	if err := spec.canLogIn(); err != nil {
		return "", err
	}
	outcome, err := spec.authorizer.Logout(ctx)
	return outcome, spec.failure("logout", err)
}

func (s *Spec) canLogIn() error {
	switch {
	case s.url == nil:
		return fmt.Errorf("%s is started by a command, and only a server with a url has a login", s.Name)
	case s.authorizer == nil:
		return fmt.Errorf(
			"%s has an Authorization header or a user in its URL, which would be sent in place of a login's token",
			s.Name,
		)
	}
	return nil
}

// failure masks an error, unless it is nil or has been masked.
func (s *Spec) failure(step string, cause error) error {
	_, masked := errors.AsType[*Error](cause)
	if cause == nil || masked {
		return cause
	}
	return &Error{Server: s.Name, Step: step, Cause: cause, spec: s}
}
