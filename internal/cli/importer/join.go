package importer

import (
	"context"
	"errors"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
)

var errForeignToShare = errors.New("it was on the server already, so an upload-only token can't put it into an album that others see")

func (r *run) joinAlbums(ctx context.Context, batch []*job) error {
	joining := map[string][]string{}
	for _, j := range batch {
		for _, album := range j.Albums {
			albumID, err := r.toJoin(ctx, j, album)
			if err != nil {
				return err
			}
			if albumID == "" {
				continue
			}
			if shared := r.albums.own[albumID]; shared.Shared() {
				r.announce(shared)
			}
			if err := r.albums.growing(albumID, album); err != nil {
				return err
			}
			joining[albumID] = append(joining[albumID], j.held.MediaID)
		}
	}
	if r.DryRun {
		return nil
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

// toJoin returns the album's ID, and makes it if need be, unless the file is there or must stay out.
func (r *run) toJoin(ctx context.Context, j *job, album *scan.Album) (string, error) {
	kin, err := r.albums.kin(ctx, album)
	if err != nil || overlap(kin, j.held.AlbumIDs) {
		return "", err
	}
	if r.KeepDeleted && overlap(kin, j.held.LeftAlbumIDs) {
		j.leftOut = true
		return "", nil
	}
	albumID, err := r.albums.idOf(ctx, album)
	switch {
	case err != nil:
		return "", err
	case r.KeepDeleted && r.perhapsTakenOut(j, albumID):
		j.leftOut = true
		return "", r.Ledger.SetTakenOut(albumID, j.held.MediaID)
	case j.doubtful && r.albums.own[albumID].Shared():
		j.leftOut = true
		return "", r.Ledger.SetTakenOut(albumID, j.held.MediaID)
	case j.held.Foreign && r.albums.own[albumID].Shared():
		j.caveat = errForeignToShare
		return "", nil
	}
	return albumID, nil
}

// perhapsTakenOut reports whether a file may have left the album at a time when servers kept no record of that.
func (r *run) perhapsTakenOut(j *job, albumID string) bool {
	if !j.settledBefore() || !j.known.Unrecorded() {
		return r.Ledger.TakenOut(albumID, j.held.MediaID)
	}
	album := r.albums.own[albumID]
	return !r.albums.uploaded[albumID] && (album.Count > 0 || album.Shared())
}

func overlap(some, others []string) bool {
	return slices.ContainsFunc(some, func(id string) bool { return slices.Contains(others, id) })
}

// announce says, once, who sees an album that files are about to join.
func (r *run) announce(album client.Album) {
	audience := Audience{AlbumID: album.ID, Title: album.Title, Members: album.MemberCount, Links: album.LinkCount}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.report.Audiences, audience) {
		r.report.Audiences = append(r.report.Audiences, audience)
		r.Announce(audience)
	}
}
