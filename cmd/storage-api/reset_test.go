package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

func TestTheCommandLineRescuesAnAdminWhoLostEverything(t *testing.T) {
	s := apptest.Start(t, "ALBUMEN_PUBLIC_URL=https://photos.example.com")
	u := s.SignUp()
	s.Exec("INSERT INTO second_factors (user_id, secret, enabled, last_step, failures, locked_until) VALUES (?, 'LOST', 1, 0, 0, 0)", u.ID)
	for _, setting := range s.Environment {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	rescue := func(args ...string) error {
		var printed bytes.Buffer
		root.SetOut(&printed)
		defer root.SetOut(nil)
		root.SetArgs(append([]string{"reset-password"}, args...))
		if err := root.ExecuteContext(t.Context()); err != nil {
			return err
		}
		token, ok := strings.CutPrefix(printed.String(), "https://photos.example.com/reset#")
		require.True(t, ok, printed.String())
		u.Must("POST", "/auth/reset", apptest.JSON{"token": token, "password": "a new password"})
		return u.LogIn(t.Context(), u.Email, "a new password")
	}
	require.ErrorContains(t, rescue("nobody@example.com"), "No account has the address")
	require.Equal(t, "totp_required", client.CodeOf(rescue(strings.ToUpper(u.Email))))
	require.NoError(t, rescue(u.Email, "--remove-second-factor"))
}
