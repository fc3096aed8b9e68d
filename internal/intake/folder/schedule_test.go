package folder_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestTheTimerScansWhicheverInstancesRun(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	if apptest.OnCluster() {
		apptest.Join(t, h.Environment)
	}
	h.connect()
	const photos = 8
	for i := range photos {
		h.Write(fmt.Sprintf("%d/%d.jpg", i%2, i), photo(t, i+1))
	}
	h.Exec("UPDATE folders SET scanned_at = scanned_at - ?", time.Hour.Milliseconds())
	require.Eventually(t, func() bool { return h.Number("SELECT COUNT(*) FROM media") >= photos }, apptest.Patience, 50*time.Millisecond)
	h.processed(h.Scanned())
	require.Len(t, h.library(), photos)
	require.Len(t, h.albums(), 3)
}
