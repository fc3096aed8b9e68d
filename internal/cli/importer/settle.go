package importer

import (
	"context"
	"fmt"
	"slices"

	"albumen/internal/cli/scan"
	"albumen/internal/client"
	"albumen/internal/sidecar"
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
			if j.known.MediaID = j.held.MediaID; j.warning == nil { // a broken sidecar is reported every time
				j.known.SidecarVersion = j.SidecarVersion()
			}
			if err := r.Ledger.Put(j.Path, j.known); err != nil {
				return err
			}
		}
		r.succeed(j)
	}
	return nil
}

// settledBefore reports whether an earlier run saw this file become this medium.
func (j *job) settledBefore() bool { return j.known.MediaID != "" && j.known.MediaID == j.held.MediaID }

func (r *run) describe(ctx context.Context, batch []*job) error {
	var descriptions []client.Description
	for _, j := range batch {
		if version := j.SidecarVersion(); version == "" || (j.settledBefore() && j.known.SidecarVersion == version) {
			continue
		}
		description := descriptionOf(j.held.MediaID, j.sidecars())
		// Half of a sidecar says nothing of the other half, and is no reason to undo an edit.
		description.Whole = description.Whole && j.warning == nil
		description.Override = j.settledBefore() && j.known.SidecarVersion != "" && j.warning == nil
		descriptions = append(descriptions, description)
	}
	if len(descriptions) == 0 || r.DryRun {
		return nil
	}
	return r.retry(ctx, func() error { return r.Client.Describe(ctx, descriptions...) })
}

func descriptionOf(mediaID string, details *sidecar.Details) client.Description {
	description := client.Description{
		ID: mediaID, Caption: details.Caption, Keywords: details.Keywords, Rotation: details.Rotation,
		Favourite: details.Favourite, Archived: details.Archived, Whole: details.Exported != "",
	}
	if details.Position != nil {
		description.Lat, description.Lon = details.Position.Lat, details.Position.Lon
	}
	switch taken := details.Taken; {
	case taken == nil:
	case taken.Known == sidecar.Instant:
		description.TakenUTC = taken.Time
	default:
		description.Taken = taken.String()
	}
	return description
}

func (r *run) joinAlbums(ctx context.Context, batch []*job) error {
	joining := map[string][]string{}
	for _, j := range batch {
		if r.KeepDeleted && j.settledBefore() {
			continue // if it is in no album now, the user has taken it out
		}
		for _, album := range j.Albums {
			albumID, err := r.albums.idOf(ctx, album)
			if err != nil {
				return err
			}
			if slices.Contains(j.held.AlbumIDs, albumID) || r.DryRun {
				continue
			}
			if err := r.albums.growing(albumID, album); err != nil {
				return err
			}
			joining[albumID] = append(joining[albumID], j.held.MediaID)
		}
	}
	for albumID, mediaIDs := range joining {
		for some := range slices.Chunk(mediaIDs, client.MaxBatch) {
			if err := r.retry(ctx, func() error { return r.Client.AddToAlbum(ctx, albumID, some...) }); err != nil {
				return err
			}
		}
	}
	return nil
}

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
			r.report.Warnings = append(r.report.Warnings, scan.Note{Path: album.Title, Reason: "the album's order and cover were not set: " + err.Error()})
		} else if err := r.Ledger.SetUnarranged(albumID, false); err != nil {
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
	var change client.AlbumFields
	if wanted.Sort != current.Sort {
		change.Sort = wanted.Sort
	}
	// A cover that is right by itself is left to follow the newest photo.
	if wanted.Cover != nil {
		if coverID := r.Ledger.Get(wanted.Cover.Path).MediaID; current.Cover == nil || coverID != current.Cover.MediaID {
			change.CoverID = coverID
		}
	}
	if change == (client.AlbumFields{}) {
		return nil
	}
	return r.Client.UpdateAlbum(ctx, albumID, change)
}
