package oauth

import (
	"bytes"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strings"
)

// A metadataFilter stands between the SDK's discovery and the network, as that discovery cannot be configured.
type metadataFilter struct {
	next http.RoundTripper
	// found, if not nil, is given in place of the server's own metadata. It names only the chosen authorization server,
	// since the SDK always takes the first.
	found *discovery
}

// sdkClient returns the client with which the SDK looks for metadata. found may be nil.
func (a *Authorizer) sdkClient(found *discovery) *http.Client {
	client := *a.client
	client.Transport = metadataFilter{a.client.Transport, found}
	return &client
}

func (f metadataFilter) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		return f.next.RoundTrip(request)
	}
	if f.found != nil && request.URL.String() == f.found.metadataURL {
		body, err := json.Marshal(f.found.ProtectedResourceMetadata)
		return &http.Response{
			StatusCode: http.StatusOK,
			Header:     http.Header{"Content-Type": {"application/json"}},
			Body:       io.NopCloser(bytes.NewReader(body)),
			Request:    request,
		}, err
	}
	response, err := f.next.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	// Many sites answer any address with their home page. That must count as no document, so that the next well-known
	// address is tried.
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	if !strings.HasSuffix(mediaType, "json") {
		response.StatusCode = http.StatusNotFound
	}
	return response, nil
}
