// Package clientip finds a request's client, believing forwarding headers only from configured proxies.
package clientip

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

type contextKey struct{}

// Behind returns middleware for a server that has these proxies in front of it.
func Behind(proxies []netip.Prefix) func(http.Handler) http.Handler {
	isProxy := func(address netip.Addr) bool {
		return slices.ContainsFunc(proxies, func(network netip.Prefix) bool { return network.Contains(address) })
	}
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if address := peer(r); isProxy(address) {
				// Each proxy appends the address of its peer, so hops are read from the right. The client may have made up the others.
				for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
					earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
					if err != nil || !isProxy(address) {
						break
					}
					address = earlier.Unmap().WithZone("")
				}
				r = r.WithContext(context.WithValue(r.Context(), contextKey{}, address))
			}
			next.ServeHTTP(w, r)
		})
	}
}

// Of returns the client's address.
func Of(r *http.Request) netip.Addr {
	if forwarded, ok := r.Context().Value(contextKey{}).(netip.Addr); ok {
		return forwarded
	}
	return peer(r)
}

func peer(r *http.Request) netip.Addr {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr)
	return remote.Addr().Unmap().WithZone("")
}

// IsLocal reports whether a request was made on this machine. One that a proxy here has passed on was not,
// whether or not that proxy is trusted, and whatever host its client named.
func IsLocal(r *http.Request) bool {
	return peer(r).IsLoopback() && IsLoopback(r.Host) && len(r.Header.Values("X-Forwarded-For")) == 0
}

// IsLoopback reports whether a host, with or without a port, can only mean this machine.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, _ := netip.ParseAddr(name)
	return name == "localhost" || address.IsLoopback()
}
