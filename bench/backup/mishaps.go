package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"albumen/internal/app"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// These functions damage an installation, so that the commands that mend and tidy have something to do.

func (in *installation) aTenth() []string { return in.mediaIDs[:in.count/10] }

func (in *installation) originalKey(mediaID string) string {
	return blob.Keys{UserID: in.caller.UserID, MediaID: mediaID}.Original()
}

func (in *installation) loseOriginals(context.Context, *app.App) (err error) {
	for _, mediaID := range in.aTenth() {
		err = errors.Join(err, os.Remove(in.path(in.originalKey(mediaID))))
	}
	return err
}

func (in *installation) strewOriginals(context.Context, *app.App) (err error) {
	original := make([]byte, in.size)
	for range in.aTenth() {
		mediaID := id.New()
		copy(original, mediaID)
		err = errors.Join(err, in.write(in.originalKey(mediaID), original))
	}
	return err
}

func (in *installation) deleteMedia(ctx context.Context, a *app.App) (err error) {
	for some := range slices.Chunk(in.aTenth(), library.MaxBatch) {
		err = errors.Join(err, a.Library.Trash(ctx, in.caller, some), a.Library.Delete(ctx, in.caller, some))
	}
	return err
}

func (in *installation) killEvents(ctx context.Context, a *app.App) error {
	return a.DB.Tx(ctx, func(tx *db.Tx) error {
		for _, mediaID := range in.mediaIDs {
			if err := a.Outbox.Add(tx, library.RenderAgain, in.caller.UserID, library.MediumEvent{MediaID: mediaID}); err != nil {
				return err
			}
		}
		return tx.Exec("UPDATE outbox SET dead_at = ?, last_error = 'the store is away' WHERE topic = ?",
			db.Now(), library.RenderAgain.Name)
	})
}
