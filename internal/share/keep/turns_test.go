package keep

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestALongCopyOutlivesItsRequestAndIsMadeOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var all turns
		var begun []string
		ask := func(userID, mediaID string, takes time.Duration) string {
			ctx, cancel := context.WithTimeout(t.Context(), Patience)
			defer cancel()
			item, err := all.run(ctx, userID, mediaID, func(ctx context.Context) (Saved, error) {
				begun = append(begun, mediaID)
				time.Sleep(takes)
				return Saved{Status: statusSaved}, ctx.Err()
			})
			require.NoError(t, err)
			synctest.Wait()
			return item.Status
		}
		const long = 5 * Patience / 2
		require.Equal(t, statusPending, ask("a", "film", long))
		require.Equal(t, statusSaved, ask("b", "another user's", 0))
		require.Equal(t, statusPending, ask("a", "photo", 0))
		require.Equal(t, statusSaved, ask("a", "film", long))
		require.Equal(t, statusSaved, ask("a", "photo", 0))
		require.Equal(t, []string{"film", "another user's", "photo"}, begun)

		_, err := all.run(t.Context(), "a", "hostile", func(context.Context) (Saved, error) { panic("in a parser") })
		require.ErrorContains(t, err, "in a parser")
		require.Empty(t, all.byUser)
	})
}
