package project

import (
	"errors"
	"fmt"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// Remote says how to reach a configured server, or the server at a URL, in order to log in or out.
func (p *Project) Remote(source string) (*live.Spec, error) {
	if _, configured := p.Config.Servers[source]; configured {
		return p.Config.Spec(source, p.LookupEnv)
	}
	if !IsURL(source) {
		return nil, fmt.Errorf(
			"%w\nGive the name of a configured server, or an https:// URL",
			suggest.Unknown("server", source, p.Config.ServerNames()),
		)
	}
	spec, err := live.NewSpec("", live.Endpoint{URL: source}, "", p.LookupEnv)
	return spec, errors.Unwrap(err)
}
