package live

import (
	"net/http"
	"net/url"

	"github.com/toolcrib/toolcrib/internal/source/secret"
)

// MaxReplyBytes is the most that toolcrib reads of one reply.
const MaxReplyBytes = maxReplyBytes

// An API is a REST API's address and headers with their variables filled in, and the values that must not be shown.
type API struct {
	URL     *url.URL
	Header  http.Header
	Secrets *secret.Set
}

// NewAPI reads an address and headers as NewSpec does those of an MCP server.
func NewAPI(address string, headers map[string]string, lookup Lookup) (*API, error) {
	spec := &Spec{}
	variables := expander{lookup: lookup, secrets: &spec.secrets}
	err := spec.setRemote(Endpoint{URL: address, Headers: headers}, &variables)
	if unset := variables.err(); unset != nil {
		err = unset
	}
	return &API{URL: spec.url, Header: spec.header, Secrets: &spec.secrets}, err
}

// SameOrigin reports whether two addresses have one scheme, host and port.
func SameOrigin(a, b *url.URL) bool { return origin(a) == origin(b) }
