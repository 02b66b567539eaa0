package runtime

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/backend"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// newUpstream returns the upstream that the config gives a server, or nil. It must start nothing.
func (r *Runtime) newUpstream(name string) upstream.Upstream {
	server := r.settings().Servers[name]
	if server.BaseURL != "" {
		return backend.NewREST(func() backend.RESTSettings {
			current := r.settings().Servers[name]
			return backend.RESTSettings{
				BaseURL:   current.BaseURL,
				OtherURLs: current.OtherURLs,
				Headers:   current.Headers,
			}
		}, r.options.LookupEnv)
	}
	if server.URL == "" && len(server.Command) == 0 {
		return nil
	}
	connect := func(ctx context.Context) (backend.Session, error) {
		spec, err := r.settings().Spec(name, r.options.LookupEnv)
		if err != nil {
			return nil, err
		}
		return live.Open(ctx, spec, live.Options{Version: r.options.Version, ForCalls: true})
	}
	return backend.NewMCP(
		backend.MCPOptions{Name: name, Connect: connect, Timeout: r.options.Timeout, Warn: r.options.Warn},
	)
}

func (r *Runtime) addOwnUpstreams() error {
	r.upstreams = map[string]upstream.Upstream{}
	maps.Copy(r.upstreams, r.options.Upstreams)
	for name, functions := range r.options.Functions {
		own, err := functionsUpstream(name, functions)
		if err != nil {
			return fmt.Errorf("the functions of %s: %w", name, err)
		}
		r.upstreams[catalog.CleanName(name)] = own
	}
	return nil
}

// upstream returns what runs a server's tools.
func (r *Runtime) upstream(name string) (upstream.Upstream, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.isClosed {
		return nil, ErrClosed
	}
	if known := r.upstreams[name]; known != nil {
		return known, nil
	}
	made := r.newUpstream(name)
	switch {
	case made != nil:
		r.upstreams[name] = made
		return made, nil
	case r.options.Config == "":
		return nil, errors.New("the runtime was given no config, and no functions for it")
	}
	return nil, errors.New("the config gives it no command, url or base_url")
}

// Uncallable names the servers of a surface whose tools can be found, but that the runtime has no way to call.
func (r *Runtime) Uncallable(surface *index.Surface) []string {
	var names []string
	for _, card := range surface.Cards() {
		names = append(names, card.Server())
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		_, err := r.upstream(name)
		return err == nil
	})
}
