package api_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func TestAVisitorsZIPEndsWithTheLinksPasswordAndIsNeverTheOwners(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	owner.Add("a.png", apptest.Noise(), albumID)
	link := owner.NewLink(albumID, JSON{})
	status := func(url string) int { return visitor.Raw("GET", url, nil).Status }

	own := downloadURL(owner, JSON{"albumId": albumID})
	first, _ := changesOf(visitor, link, JSON{})
	for range 25 {
		changesOf(visitor, link, JSON{})
	}
	require.Equal(t, []int{200, 200}, []int{status(own), status(first)}, "visitors have a limit of their own")

	address, token, _ := strings.Cut(first, "token=")
	_, secret, _ := strings.Cut(token, ".")
	require.Equal(t, 404, status(address+"token="+secret), "without its link the token is nobody's")

	owner.Must("PATCH", link.Settings, JSON{"password": "a new password"})
	require.Equal(t, 403, status(first))

	link = owner.NewLink(albumID, JSON{})
	expired, _ := changesOf(visitor, link, JSON{})
	s.Exec("UPDATE downloads SET expires_at = ?", db.Now())
	require.Equal(t, 403, status(expired))

	revoked, _ := changesOf(visitor, link, JSON{})
	owner.Must("DELETE", link.Settings, nil)
	require.Equal(t, 404, status(revoked))
}

func TestAVisitorsZIPCanBeBoundToTheirAddress(t *testing.T) {
	t.Parallel()
	if apptest.OnCluster() {
		t.Skip("S3 can't bind URLs to an address without CloudFront")
	}
	s := apptest.Start(t, "ALBUMEN_TRUSTED_PROXIES=127.0.0.1", "ALBUMEN_BIND_URLS_TO_IP=on")
	owner, visitor := s.SignUp(), s.Visitor()
	url, _ := changesOf(visitor, owner.NewLink(owner.NewAlbum("Trip"), JSON{}), JSON{})
	require.Equal(t, 200, visitor.Raw("GET", url, nil).Status)
	require.Equal(t, 403, visitor.Raw("GET", url, nil, "X-Forwarded-For", "192.0.2.1").Status)
}
