package oauth

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
)

// A guard keeps a server's metadata from steering requests into the user's own network, or off https.
type guard struct {
	// local says that the server is on this machine, and so may name any host. named holds the hosts that the user
	// gave.
	local bool
	named []string

	resolve   func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial      func(ctx context.Context, network, address string) (net.Conn, error)
	transport *http.Transport
}

// pinned is the key of the checked addresses of a host, in a request's context.
type pinned struct{ host string }

func newGuard(server *url.URL, issuer string) *guard {
	g := &guard{
		local: IsLoopback(server), named: []string{server.Host}, resolve: net.DefaultResolver.LookupNetIP,
		dial: new(net.Dialer).DialContext,
	}
	if address, err := url.Parse(issuer); err == nil && issuer != "" {
		g.named = append(g.named, hostOf(address))
	}
	g.transport = http.DefaultTransport.(*http.Transport).Clone()
	g.transport.DialContext = g.dialPinned
	g.transport.DisableKeepAlives = true
	return g
}

// IsLoopback reports whether an address is spelled as one of this machine.
func IsLoopback(address *url.URL) bool {
	ip, err := netip.ParseAddr(address.Hostname())
	return address.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

func isPublic(ip netip.Addr) bool {
	ip = ip.Unmap()
	bytes := ip.As16()
	if netip.MustParsePrefix("64:ff9b::/96").Contains(ip) {
		ip = netip.AddrFrom4([4]byte(bytes[12:]))
	}
	reserved := []string{
		"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "::/96", "2002::/16", "fec0::/10",
	}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() &&
		!slices.ContainsFunc(reserved, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(ip) })
}

func checkScheme(address *url.URL) error {
	if address.Scheme != "https" && (address.Scheme != "http" || !IsLoopback(address)) {
		return fmt.Errorf("signing in needs https, except on this machine, and %s://%s is neither",
			address.Scheme, address.Host)
	}
	return nil
}

// check returns the addresses that may be dialled for a URL, or nil if any may.
func (g *guard) check(ctx context.Context, address *url.URL) ([]netip.Addr, error) {
	if err := checkScheme(address); err != nil {
		return nil, err
	}
	if g.local || slices.Contains(g.named, hostOf(address)) {
		return nil, nil
	}
	found, err := g.resolve(ctx, "ip", address.Hostname())
	if IsLoopback(address) || slices.ContainsFunc(found, func(ip netip.Addr) bool { return !isPublic(ip) }) {
		return nil, fmt.Errorf("the server points to %s, which is a private address; if that is your own "+
			"authorization server, name it as the issuer under the server's oauth in the config", address.Host)
	}
	if err != nil && g.transport.Proxy != nil {
		// Behind a proxy, public names often do not resolve.
		proxy, _ := g.transport.Proxy(&http.Request{URL: address})
		if proxy != nil {
			return nil, nil
		}
	}
	return found, err
}

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	checked, err := g.check(request.Context(), request.URL)
	if err != nil {
		return nil, &steered{err}
	}
	return g.transport.RoundTrip(
		request.WithContext(context.WithValue(request.Context(), pinned{request.URL.Hostname()}, checked)))
}

// steered is the error for a request that the guard did not let through.
type steered struct{ error }

// dialPinned dials what was checked, since a second look-up could give another answer.
func (g *guard) dialPinned(ctx context.Context, network, address string) (connection net.Conn, err error) {
	host, port, _ := net.SplitHostPort(address)
	checked, _ := ctx.Value(pinned{host}).([]netip.Addr)
	if checked == nil {
		return g.dial(ctx, network, address)
	}
	for _, ip := range checked {
		connection, err = g.dial(ctx, network, net.JoinHostPort(ip.Unmap().String(), port))
		if err == nil {
			break
		}
	}
	return connection, err
}

// checkRedirect lets metadata move, and keeps what is posted, which holds secrets, with the host that it was meant for.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	first := earlier[0]
	switch {
	case len(earlier) >= 10:
		return errors.New("too many redirects")
	case first.Method != http.MethodGet && (next.URL.Host != first.URL.Host || next.Method != first.Method):
		return http.ErrUseLastResponse
	}
	return nil
}
