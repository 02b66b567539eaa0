package runtime

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/guard/opa"
	"github.com/toolcrib/toolcrib/index/guard/state"
	"github.com/toolcrib/toolcrib/index/guard/state/redis"
	"github.com/toolcrib/toolcrib/internal/base/stamp"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// A followedConfig is reloaded as the bundle is, since a release often changes both.
type followedConfig struct {
	mu      sync.Mutex
	current *settings
	seen    stamp.Stamp
}

// settings returns the config as it now is on disk, or the last good one.
func (r *Runtime) settings() *settings {
	c := &r.config
	c.mu.Lock()
	defer c.mu.Unlock()
	file := c.current.File
	if file == nil {
		return c.current
	}
	now := stamp.Of(file.Name)
	if now == c.seen || now == (stamp.Stamp{}) {
		return c.current
	}
	c.seen = now
	replacement, err := config.Load(file.Name)
	// A file that is being written over is empty at first, which would be a config with no approver.
	if err == nil && replacement.File.Text != file.Text && replacement.File.Text != "" {
		if replacement.State != c.current.State {
			r.options.Warn("the config names another state, which is used only after a restart")
		}
		err = r.adopt(replacement)
	}
	if err != nil {
		r.options.Warn("the config stays as it was, as its replacement cannot be used: %v", err)
	}
	return c.current
}

func (r *Runtime) adopt(c *config.Config) error {
	approver := r.options.Approver
	if approver == nil && c.Approver != nil {
		var err error
		if approver, err = r.newApprover(c.Approver); err != nil {
			return fmt.Errorf("the approver: %w", err)
		}
	}
	r.config.current = &settings{Config: c}
	r.guard.SetApprover(approver)
	return nil
}

func (r *Runtime) newApprover(given *catalog.Approver) (*guard.Approver, error) {
	expanded, err := live.Expand(given.URL, r.options.LookupEnv)
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(expanded)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		// The parser's message would quote the URL, credentials included.
		return nil, errors.New("the URL must be a valid one that starts with http:// or https://")
	}
	client := opa.Client{URL: expanded, Header: http.Header{}, Timeout: time.Duration(given.Seconds) * time.Second}
	for name, value := range given.Headers {
		if value, err = live.Expand(value, r.options.LookupEnv); err != nil {
			return nil, err
		}
		client.Header.Set(name, value)
	}
	return &guard.Approver{Decide: client.Decide, All: given.All}, nil
}

func (r *Runtime) openStore(c *config.Config) (state.Store, error) {
	address, err := live.Expand(c.State, r.options.LookupEnv)
	if err != nil {
		return nil, err
	}
	address = strings.TrimSpace(address)
	// Taken for a folder, a mistyped address would leave each replica with a store of its own.
	isFolder := !strings.Contains(address[min(len(address), len("C:")):], ":")
	switch {
	case address == "":
		return nil, errors.New("its variable is empty")
	case isFolder:
		return state.NewFolder(c.Resolve(live.ExpandHome(address))), nil
	}
	store, err := redis.Open(address)
	if err != nil {
		return nil, err
	}
	r.ownStore = store
	return store, nil
}
