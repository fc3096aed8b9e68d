package apptest

import (
	"net/http"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
)

// Guest is a visitor whose browser has a key of its own, and sends it with every request.
func (s *Server) Guest() *User {
	guest := s.Visitor()
	GiveGuestKey(guest.Client, id.Secret())
	return guest
}

// GiveGuestKey has a client send an X-Guest-Key from now on.
func GiveGuestKey(c *client.Client, key string) {
	c.HTTP = &http.Client{Transport: keyed{c.HTTP.Transport, key}}
}

type keyed struct {
	next http.RoundTripper
	key  string
}

func (k keyed) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("X-Guest-Key", k.key)
	return k.next.RoundTrip(request)
}
