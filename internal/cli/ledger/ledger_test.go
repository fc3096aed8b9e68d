package ledger_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/ledger"
)

func TestACrashLosesOnlyTheLineThatItTore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger")
	put := func(file string, entry ledger.Entry) []byte {
		l, err := ledger.Open(path, false)
		require.NoError(t, err)
		require.NoError(t, l.Put(file, entry))
		require.NoError(t, l.Close())
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		return content
	}
	a, b := ledger.Entry{Version: "1", SHA256: "aa", MediaID: "m", SidecarVersion: "s"}, ledger.Entry{Version: "2", SHA256: "bb"}
	first, second := put("a", a), put("a", ledger.Entry{Version: "3", SHA256: "cc", MediaID: "n", Applied: "- caption=12"})
	for cut := len(first); cut < len(second); cut += 3 {
		require.NoError(t, os.WriteFile(path, second[:cut], 0o600))
		put("b", b)
		l, err := ledger.Open(path, true)
		require.NoError(t, err)
		require.Equal(t, []any{a, b, true, false}, []any{l.Get("a"), l.Get("b"), l.Unrecorded("aa"), l.Unrecorded("bb")})
	}
}
