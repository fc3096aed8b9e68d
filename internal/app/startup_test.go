package app_test

import (
	"log/slog"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/account"
	"albumen/internal/app"
	"albumen/internal/intake/upload"
	"albumen/internal/library"
	"albumen/internal/testkit/apptest"
)

func TestAnUploadBeforeTheSignUpEventSetsTheAccountUpOnce(t *testing.T) {
	t.Parallel()
	environment := apptest.Environment(t)
	idle := apptest.Open(t, environment)
	tokens, err := idle.Accounts.SignUp(t.Context(), account.Registration{Email: "a@example.com", Password: apptest.Password},
		account.Device{Address: netip.IPv6Loopback()})
	require.NoError(t, err)
	who, err := idle.Accounts.Authenticate(t.Context(), tokens.AccessToken)
	require.NoError(t, err)
	file := upload.File{Name: "a.jpg", Size: 7, SHA256: strings.Repeat("a", 64)}
	items, err := idle.Uploads.Reserve(t.Context(), library.Caller{Seen: who.Seen}, "", []upload.File{file})
	require.NoError(t, err)
	require.Equal(t, "upload", items[0].Status)

	s := apptest.Join(t, environment)
	s.Drain()
	require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM albums"))
	require.EqualValues(t, 7, s.Number("SELECT reserved_bytes FROM quotas"))
}

func TestADatabaseFromANewerReleaseIsRefused(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, apptest.Environment(t))
	_, err := a.DB.Exec(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)")
	require.NoError(t, err)
	_, err = app.Open(t.Context(), a.Config, slog.New(slog.DiscardHandler))
	require.ErrorContains(t, err, "from a newer Albumen")
}
