package main

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"

	"albumen/bench/rig"
	"albumen/bench/stopwatch"
	"albumen/internal/cli/client"
)

const email = "user@example.com"

// desk is a computer with a folder of photos and a Takeout, and a server to bring them to.
type desk struct {
	count int
	owner *client.Client
	// The settings of two more accounts, which start empty.
	fromExport, fromGoogle []string
}

func everyCommand(ctx context.Context, media, size int) error {
	if err := stopwatch.Covers(ctx, new(desk).steps(ctx), "albumen"); err != nil {
		return err
	}
	fmt.Printf("Every command, on photos of %d bytes with few pixels, so that rendering doesn't hide the rest\n", size)
	return stopwatch.Compare(media, func(folder string, media int) ([]stopwatch.Row, error) {
		if err := writeSmallPhotos(filepath.Join(folder, "photos"), media, size); err != nil {
			return nil, err
		}
		if err := writeTakeout(folder, media, size); err != nil {
			return nil, err
		}
		server, err := rig.Start(ctx, rig.Settings(filepath.Join(folder, "data")))
		if err != nil {
			return nil, err
		}
		defer server.Stop()
		d := &desk{count: media, owner: client.New(server.URL)}
		if err := d.owner.SignUp(ctx, email, rig.Password, "Bench"); err != nil {
			return nil, err
		}
		for _, settings := range []*[]string{&d.fromExport, &d.fromGoogle} {
			user, err := server.SignUp(ctx)
			if err != nil {
				return nil, err
			}
			var issued struct{ Token string } // an access token would expire during a long run
			wanted := map[string]string{"name": "Bench", "scope": "full"}
			if err := user.Do(ctx, http.MethodPost, "/me/tokens", wanted, &issued); err != nil {
				return nil, err
			}
			*settings = []string{"ALBUMEN_TOKEN=" + issued.Token}
		}
		shell := stopwatch.Shell{Folder: folder, Environment: []string{"ALBUMEN_URL=" + server.URL, "ALBUMEN_CONFIG_DIR=config"}}
		return shell.TimeAll(ctx, d.steps(ctx))
	})
}

// steps lists the commands to time. Each finds the folder and the server as the one before left them.
func (d *desk) steps(ctx context.Context) []stopwatch.Step {
	all := d.count
	uploaded, duplicate := fmt.Sprintf("%d uploaded", all), fmt.Sprintf(" %d duplicate", all)
	unchanged := fmt.Sprintf(" %d unchanged", all)
	return []stopwatch.Step{
		{Line: "albumen --help", Expect: "Exit codes"},
		{
			Line:   "albumen login < answers",
			Before: fmt.Sprintf("printf '%%s\\n' '%s' '%s' > answers", email, rig.Password), Expect: "Logged in",
		},

		{Line: "find photos -type f -exec sha256sum {} +", Baseline: true},
		{Line: "albumen upload --dry-run photos", Expect: fmt.Sprintf("%d to upload", all)},
		{Line: "cp -r photos copy && sync -f copy", Baseline: true},
		{Line: "albumen upload --folder-albums photos", Note: "the first", Expect: uploaded},
		{Line: "albumen upload --folder-albums photos", Note: "nothing new", Expect: duplicate},
		{Line: "albumen upload --watch photos", Note: "one pass", Endless: true, Expect: duplicate},
		{Line: "albumen status", Expect: fmt.Sprintf(" %d in the library", all)},
		{Line: "albumen albums", Expect: fmt.Sprintf(" %d ", min(all, filesPerFolder))},

		{Line: "albumen export export", Note: "the first", Expect: fmt.Sprintf("%d downloaded", all)},
		{Line: "cp -r export twin && sync -f twin", Baseline: true},
		{Line: "albumen export export", Note: "nothing new", Expect: unchanged},
		{Line: "albumen export --verify export", Expect: unchanged},
		{Line: "albumen upload export", Note: "to an empty account", Environment: d.fromExport, Expect: uploaded},
		{
			Line: "albumen export --prune export", Note: "a tenth was deleted",
			Prepare: func() error { return d.deleteATenth(ctx) }, Expect: fmt.Sprintf(" %d pruned", all/10),
		},

		{Line: "albumen upload takeout-*.zip", Note: "the first", Environment: d.fromGoogle, Expect: uploaded},
		{
			Line: "albumen upload takeout-*.zip", Note: "nothing new", Environment: d.fromGoogle,
			Expect: fmt.Sprintf(" %d duplicate, 0 skipped", all+inAlbums(all)),
		},
		{Line: "albumen logout", Expect: "Logged out"},
	}
}

func (d *desk) deleteATenth(ctx context.Context) error {
	media, err := client.List[client.Medium](ctx, d.owner, "/media")
	if err != nil {
		return err
	}
	ids := make([]string, d.count/10)
	for n := range ids {
		ids[n] = media[n].ID
	}
	for some := range slices.Chunk(ids, client.MaxBatch) {
		if err := d.owner.Trash(ctx, some...); err != nil {
			return err
		}
	}
	return d.owner.EmptyTrash(ctx)
}
