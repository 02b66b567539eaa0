package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// offerPageTimeout keeps a server that declares a capability and never answers for it from using up all its time.
const offerPageTimeout = 15 * time.Second

// AddOffers returns a listing of tools with the server's lists of some other kinds added, each in order of ID.
// A list that the server fails to give is null in the listing, and the reason is among failures.
func (s *Session) AddOffers(
	ctx context.Context, listing *document.File, kinds []catalog.OfferKind,
) (whole *document.File, failures []error, err error) {
	lists := document.NewObject()
	for _, kind := range kinds {
		if s.greeting.Get("capabilities", kind.Capability) == nil {
			continue
		}
		list, err := s.listOffers(ctx, kind)
		if err != nil {
			failures = append(failures, &Error{Server: s.spec.Name, Step: kind.Method, Cause: err, spec: s.spec})
			list = parseLoosely([]byte("null"))
		}
		lists.Append(list.Named(kind.Key))
	}
	if len(lists.Members()) == 0 {
		return listing, nil, nil
	}
	text := strings.TrimSuffix(listing.Text, "\n}\n") + "," + strings.TrimPrefix(string(lists.Indented()), "{")
	whole, err = document.ParseText(listing.Name, text)
	if err != nil {
		return nil, nil, s.fail("saving its lists", err)
	}
	whole, err = s.withoutCredentials(whole)
	return whole, failures, err
}

func (s *Session) listOffers(ctx context.Context, kind catalog.OfferKind) (*document.Node, error) {
	var entries []*document.Node
	seen := map[string]bool{}
	size := 0
	for cursor := ""; ; {
		result, err := s.offerPage(ctx, kind, cursor)
		if err != nil {
			return nil, err
		}
		size += len(result)
		if size > document.MaxFileBytes || len(seen) == maxPages {
			return nil, errors.New("the list is past the limits on a list of tools")
		}
		page, err := document.ParseValue("the result.json", bytes.ToValidUTF8(result, []byte("\uFFFD")))
		if err != nil {
			return nil, err
		}
		// Go servers send null for an empty list.
		list := page.Get(kind.Key)
		if list != nil && !list.Is(document.Array) && !list.Is(document.Null) {
			return nil, fmt.Errorf("the result's %q is %s, not an array", kind.Key, list.Kind())
		}
		for _, entry := range list.Elements() {
			entries = append(entries, entry.Clone())
		}
		cursor = page.Get("nextCursor").Str()
		if cursor == "" {
			break
		}
		if seen[cursor] {
			return nil, errors.New("the server gave the same cursor twice, so its list would never end")
		}
		seen[cursor] = true
	}
	slices.SortStableFunc(entries, func(a, b *document.Node) int { return strings.Compare(kind.ID(a), kind.ID(b)) })
	return document.NewArray(entries...), nil
}

func (s *Session) offerPage(ctx context.Context, kind catalog.OfferKind, cursor string) (result []byte, err error) {
	e, meta := &exchange{method: kind.Method}, mcp.Meta{}
	s.declareCapabilities(meta, methodList)
	cause := fmt.Errorf("no answer in %gs", offerPageTimeout.Seconds())
	ctx, cancel := context.WithTimeoutCause(e.attach(ctx), offerPageTimeout, cause)
	defer cancel()
	switch kind {
	case catalog.Prompts:
		_, err = s.sdk.ListPrompts(ctx, &mcp.ListPromptsParams{Meta: meta, Cursor: cursor})
	case catalog.ResourceTemplates:
		_, err = s.sdk.ListResourceTemplates(ctx, &mcp.ListResourceTemplatesParams{Meta: meta, Cursor: cursor})
	default:
		_, err = s.sdk.ListResources(ctx, &mcp.ListResourcesParams{Meta: meta, Cursor: cursor})
	}
	switch {
	case err == nil:
		return e.result(), nil
	case cursor == "" && e.errorCode() == jsonrpc.CodeMethodNotFound:
		// One capability covers resources and their templates, and many servers have only one of the two.
		return []byte("{}"), nil
	}
	return nil, s.explain(ctx, e, err)
}

func listsOffers(method string) bool {
	return slices.ContainsFunc(catalog.OfferKinds(), func(kind catalog.OfferKind) bool { return kind.Method == method })
}
