package api_test

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

var placedSeed atomic.Int64

// placedPhoto is a new picture that knows where it was taken.
func placedPhoto(t *testing.T) []byte {
	return fixture.JPEG(t,
		fixture.Options{Seed: int(placedSeed.Add(1)), Lat: 33.4996, Lon: 126.5312, Make: "Camera", Keywords: []string{"Jeju"}})
}

// mediaAt reads a list's media by name.
func mediaAt(t *testing.T, u *apptest.User, path string) map[string]client.Medium {
	t.Helper()
	byName := map[string]client.Medium{}
	for medium, err := range client.All[client.Medium](t.Context(), u.Client, path) {
		require.NoError(t, err)
		byName[medium.Name] = medium
	}
	return byName
}

// column collects one field of a list's items.
func column(list JSON, field string) []any {
	values := []any{}
	for _, item := range list["items"].([]any) {
		values = append(values, item.(JSON)[field])
	}
	return values
}

func deleteAccount(u *apptest.User) { u.Must("POST", "/me/delete", JSON{"password": apptest.Password}) }
