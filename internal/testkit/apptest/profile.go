package apptest

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/localcluster"
)

// OnCluster reports whether Start and Environment use MySQL, Redis, RabbitMQ and S3.
func OnCluster() bool { return localcluster.UnderTest() }

// EnvironmentWithoutSchema is Environment for a test of the first migration. Otherwise MySQL's tables may be there already.
func EnvironmentWithoutSchema(t testing.TB) []string {
	return append(defaultSettings(t), profileSettings(t, localcluster.NewPartWithoutSchema)...)
}

// profileSettings gives a test its own part of the profile's services.
func profileSettings(t testing.TB, newPart func(context.Context) (*localcluster.Part, error)) (settings []string) {
	if !OnCluster() {
		return nil
	}
	part, err := newPart(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), Patience)
		defer cancel()
		require.NoError(t, part.Remove(ctx))
	})
	for name, value := range part.Settings() {
		settings = append(settings, name+"="+value)
	}
	return settings
}
