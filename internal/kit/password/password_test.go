package password

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOnlyTheRightPasswordMatches(t *testing.T) {
	hash, err := Hash(t.Context(), "right")
	require.NoError(t, err)
	require.Contains(t, hash, "$argon2id$v=19$m=19456,t=2,p=1$")
	for given, want := range map[[2]string]bool{{hash, "right"}: true, {hash, "wrong"}: false, {"", ""}: false} {
		got, err := Matches(t.Context(), given[0], given[1])
		require.NoError(t, err)
		require.Equal(t, want, got, given)
	}
}

func TestHashingWaitsForAFreeSlot(t *testing.T) {
	for range cap(slots) {
		slots <- struct{}{}
		defer func() { <-slots }()
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := Hash(ctx, "one too many")
	require.ErrorIs(t, err, context.DeadlineExceeded)
}
