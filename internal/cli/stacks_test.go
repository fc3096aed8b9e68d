package cli_test

import (
	"bytes"
	"testing"

	"github.com/disintegration/imaging"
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

func TestAnExportRemembersWhatAreNotDuplicates(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder, copies := newDesk(t, server), t.TempDir(), files{}
	for name, width := range map[string]int{"a.jpg": 400, "b.jpg": 320, "c.jpg": 240} {
		var file bytes.Buffer
		require.NoError(t, imaging.Encode(&file, fixture.Landscape(1, width, width*3/4), imaging.JPEG))
		copies[name] = file.Bytes()
	}
	d.upload(cli.ExitOK, write(t, t.TempDir(), copies))
	d.export(cli.ExitOK, folder)
	d.Must("POST", "/duplicates/distinct", apptest.JSON{"ids": []string{d.named("a.jpg").ID, d.named("b.jpg").ID}, "distinct": true})
	d.export(cli.ExitOK, folder)

	other := newDesk(t, server)
	other.upload(cli.ExitOK, folder)
	server.Drain()
	groups := other.Must("GET", "/duplicates", nil)["items"].([]any)
	require.Len(t, groups, 1)
	require.Equal(t, []any{other.named("a.jpg").ID, other.named("c.jpg").ID}, groups[0].(apptest.JSON)["mediaIds"])
}
