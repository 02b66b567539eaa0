package oauth

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/oauth2"
)

// A grant is a token, and all that is needed to refresh and revoke it.
type grant struct {
	Resource      string           `json:"resource"`
	MetadataURL   string           `json:"metadata_url,omitempty"`
	TokenURL      string           `json:"token_url"`
	RevocationURL string           `json:"revocation_url,omitempty"`
	ClientID      string           `json:"client_id"`
	ClientSecret  string           `json:"client_secret,omitempty"`
	AuthStyle     oauth2.AuthStyle `json:"auth_style"`
	Token         oauth2.Token     `json:"token"`
	Scopes        []string         `json:"scopes,omitempty"`
	// Wanted holds the scopes that the server has asked for since, which the next login adds.
	Wanted []string `json:"wanted_scopes,omitempty"`

	// ofClient says that the grant came from client credentials. It is never stored.
	ofClient bool
}

// A store is the path of the file that holds one server's grant. It is empty if the user has no directory for it.
type store string

func (a *Authorizer) store() store {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	key := a.server.Scheme + "://" + a.server.Host + filepath.ToSlash(filepath.Clean("/"+a.server.Path))
	return store(filepath.Join(dir, "toolcrib", "tokens", fmt.Sprintf("%x.json", sha256.Sum256([]byte(key)))))
}

var errDamaged = errors.New("is damaged; run toolcrib login to sign in again")

// read returns an empty grant if there is no file.
func (s store) read() (*grant, error) {
	g := &grant{}
	data, err := os.ReadFile(string(s))
	if errors.Is(err, fs.ErrNotExist) {
		return g, nil
	} else if err == nil && json.Unmarshal(data, g) != nil {
		// The parser's message might quote a token.
		err = fmt.Errorf("%s %w", s, errDamaged)
	}
	return g, err
}

// update lets change rewrite the stored grant, if there is one, while no other process can. A refresh token may be good
// for one use only.
func (s store) update(ctx context.Context, change func(*grant) (changed bool, err error)) error {
	if _, err := os.Stat(string(s)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return s.locked(ctx, func() error {
		g, err := s.read()
		if err != nil {
			return err
		}
		if changed, err := change(g); err != nil || !changed {
			return err
		}
		return s.write(g)
	})
}

// discardDamaged deletes the file, unless another process has replaced it with a sound one.
func (s store) discardDamaged(ctx context.Context) error {
	return s.locked(ctx, func() error {
		if _, err := s.read(); !errors.Is(err, errDamaged) {
			return err
		}
		return os.Remove(string(s))
	})
}

func (s store) locked(ctx context.Context, work func() error) error {
	if s == "" {
		return errors.New("there is no home directory to keep the token in")
	}
	if err := os.MkdirAll(filepath.Dir(string(s)), 0o700); err != nil {
		return err
	}
	lock := flock.New(string(s) + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	return work()
}

func (s store) write(g *grant) error {
	// A temporary file is for its owner alone.
	file, err := os.CreateTemp(filepath.Dir(string(s)), "new-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(g), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), string(s))
}
