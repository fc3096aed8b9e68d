package importer

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
)

// settle gives verified media their details and albums, and counts them.
func (r *run) settle(ctx context.Context, from <-chan *job) error {
	return inBatches(ctx, from, client.MaxBatch, func(batch []*job) error { return r.settleBatch(ctx, batch) })
}

func (r *run) settleBatch(ctx context.Context, batch []*job) error {
	err := r.describe(ctx, batch)
	if err == nil {
		err = r.joinAlbums(ctx, batch)
	}
	switch {
	case err == nil:
	case !aboutTheFiles(err):
		return err
	case len(batch) == 1:
		r.fail(fmt.Errorf("stored, but its details or albums were refused: %w", err), batch...)
		return nil
	default: // find the one that the server objects to
		if err := r.settleBatch(ctx, batch[:len(batch)/2]); err != nil {
			return err
		}
		return r.settleBatch(ctx, batch[len(batch)/2:])
	}
	for _, j := range batch {
		if !r.DryRun {
			if err := r.Ledger.Put(j.Path, j.settled); err != nil {
				return err
			}
		}
		r.succeed(j)
	}
	return nil
}

// settledBefore reports whether an earlier run saw this file become this medium.
func (j *job) settledBefore() bool { return j.known.MediaID != "" && j.known.MediaID == j.held.MediaID }

// arrangeAlbums gives the albums of an export their order and cover, where an upload has made or filled them.
func (r *run) arrangeAlbums(ctx context.Context, wanted []*scan.Album) error {
	for _, album := range wanted {
		albumID := r.albums.ids[album]
		if r.DryRun || !r.Ledger.Unarranged(albumID) {
			continue
		}
		err := r.retry(ctx, func() error { return r.arrange(ctx, albumID, album) })
		if client.Transient(err) || ctx.Err() != nil {
			return err
		}
		if err != nil {
			r.report.Warnings = append(r.report.Warnings,
				scan.Note{Path: album.Title, Reason: "the album's order and cover were not set: " + err.Error()})
		} else if err := r.Ledger.SetUnarranged(albumID, false); err != nil {
			return err
		}
	}
	return nil
}

// putInOrder passes over what isn't in the album, since the user may have deleted it or taken it out.
func (r *run) putInOrder(ctx context.Context, albumID string, order []*scan.Item) error {
	if len(order) == 0 {
		return nil
	}
	media, err := r.Client.AlbumMedia(ctx, albumID)
	if err != nil {
		return err
	}
	inside := map[string]bool{}
	for _, m := range media {
		inside[m.ID] = true
	}
	var ids []string
	for _, item := range order {
		if id := r.Ledger.Get(item.Path).MediaID; inside[id] {
			ids = append(ids, id)
		}
	}
	for batch := range slices.Chunk(ids, client.MaxBatch) {
		if err := r.Client.MoveToEnd(ctx, albumID, batch...); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) arrange(ctx context.Context, albumID string, wanted *scan.Album) error {
	current, err := r.Client.Album(ctx, albumID)
	if err != nil {
		return err
	}
	if err := r.putInOrder(ctx, albumID, wanted.Order); err != nil {
		return err
	}
	var change client.AlbumChange
	if wanted.Sort != current.Sort {
		change.Sort = wanted.Sort
	}
	// A cover that is right by itself is left to follow the newest photo.
	if wanted.Cover != nil {
		if coverID := r.Ledger.Get(wanted.Cover.Path).MediaID; current.Cover == nil || coverID != current.Cover.MediaID {
			change.CoverID = coverID
		}
	}
	if change == (client.AlbumChange{}) {
		return nil
	}
	err = r.Client.UpdateAlbum(ctx, albumID, change)
	if client.StatusOf(err) == http.StatusNotFound { // the user has deleted the cover, or taken it out
		return r.Client.UpdateAlbum(ctx, albumID, client.AlbumChange{Sort: change.Sort})
	}
	return err
}
