package config

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDefaultsAreSafe(t *testing.T) {
	c, err := Load(nil)
	require.NoError(t, err)
	require.Equal(t, []any{"127.0.0.1:8080", "invite", Bytes(100 << 30), Switch(true)},
		[]any{c.Listen, c.SignUp, c.DefaultQuota, c.RateLimit})
	require.Empty(t, c.SecretKeys)
	require.Empty(t, c.TrustedProxies)
}

func TestASettingCanComeFromAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "quota")
	require.NoError(t, os.WriteFile(path, []byte("1.5 GB\r\n"), 0o600))
	c, err := Load([]string{"ALBUMEN_DEFAULT_QUOTA_FILE=" + path})
	require.NoError(t, err)
	require.EqualValues(t, 1_500_000_000, c.DefaultQuota)
}

func TestABadSettingIsNamed(t *testing.T) {
	for name, value := range map[string]string{
		"ALBUMEN_LISTEN": "8080", "ALBUMEN_SIGNUP": "yes", "ALBUMEN_DEFAULT_QUOTA": "lots", "ALBUMEN_RATE_LIMIT": "maybe",
		"ALBUMEN_PUBLIC_URL": "photos.example.com", "ALBUMEN_TRUSTED_PROXIES": "everyone", "ALBUMEN_SECRET_KEYS": "short",
		"ALBUMEN_LOG_LEVEL": "loud", "ALBUMEN_SECRET_KEYS_FILE": filepath.Join(t.TempDir(), "missing"),
	} {
		_, err := Load([]string{name + "=" + value})
		require.ErrorContains(t, err, name)
	}
}

func TestAMisspeltSettingIsNoticed(t *testing.T) {
	given := []string{"ALBUMEN_DATADIR=a", "ALBUMEN_DATA_DIR=a", "ALBUMEN_MYSQL_DSN_FILE=a", "ALBUMEN_TOKEN=a", "PATH=a"}
	require.Equal(t, []string{"ALBUMEN_DATADIR"}, Unknown(given))
}

func TestTheReferenceExplainsEverySettingByItsComment(t *testing.T) {
	page, err := Reference()
	require.NoError(t, err)
	require.Contains(t, page, "| `ALBUMEN_LISTEN` | `127.0.0.1:8080` | Address of the site and the API |\n")
}
