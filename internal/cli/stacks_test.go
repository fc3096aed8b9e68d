package cli_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestAnExportBringsBackTheUsersStacks(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder, burst := newDesk(t, server), t.TempDir(), files{}
	for i, name := range []string{"a.jpg", "b.jpg", "c.jpg"} {
		burst[name] = fixture.JPEG(t, fixture.Options{BurstID: "B", Width: 64 + 8*i})
	}
	d.upload(cli.ExitOK, write(t, t.TempDir(), burst))
	d.Must("POST", "/stacks/remove", apptest.JSON{"ids": []string{d.named("c.jpg").ID}})
	d.Must("POST", "/media/"+d.named("a.jpg").ID+"/top", nil)
	d.export(cli.ExitOK, folder)

	other := newDesk(t, server)
	other.upload(cli.ExitOK, folder)
	require.ElementsMatch(t, []string{"a.jpg", "c.jpg"}, other.Names("/media?stacked=true"))
}
