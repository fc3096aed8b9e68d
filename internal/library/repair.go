package library

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Content is what the medium's original should hold.
func (m *Medium) Content() blob.Content { return blob.Content{Size: m.Size, SHA256: m.SHA256} }

// Renditions lists the keys that the medium's URLs point at, besides the original.
func (s *Summary) Renditions() []string {
	var keys []string
	if s.State == Ready {
		keys = append(keys, s.Keys().Tile(), s.Keys().Preview())
	}
	if s.Playback == meta.PlayCopy {
		keys = append(keys, s.Keys().Playback())
	}
	return keys
}

// Stored yields, a page at a time and by ID, the media after an ID that should have an original. It leaves out their albums.
func Stored(conn db.Conn, after string) iter.Seq2[[]Medium, error] {
	return func(yield func([]Medium, error) bool) {
		for {
			page, err := db.All(conn, (*Medium).fields,
				"SELECT "+mediumColumns+" FROM media m WHERE m.id > ? AND m.state <> ? ORDER BY m.id LIMIT ?", after, Corrupt, MaxBatch)
			if (err == nil && len(page) == 0) || !yield(page, err) || err != nil {
				return
			}
			after = page[len(page)-1].ID
		}
	}
}

// Loss is a medium that lacks a rendition.
type Loss struct {
	blob.Keys
	Key string
}

// Remake queues the making of lost renditions, behind other work.
func (l *Library) Remake(ctx context.Context, losses []Loss) error {
	if len(losses) == 0 {
		return nil
	}
	return l.db.Tx(ctx, func(tx *db.Tx) error {
		queued := map[string]bool{}
		for _, loss := range losses {
			var err error
			event := MediumEvent{MediaID: loss.MediaID}
			if loss.Key == loss.Playback() {
				err = modify(tx, []string{loss.MediaID}, func(m *Medium) error { return l.wantPlayback(tx, m) })
			} else if !queued[loss.MediaID] {
				queued[loss.MediaID], err = true, l.outbox.Add(tx, RenderAgain, loss.UserID, event)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// RenderAgain queues the media that have any failed stage, or all, behind every other kind of work. It returns how many.
func (l *Library) RenderAgain(ctx context.Context, all bool) (queued int, err error) {
	chosen := db.Match{SQL: "state <> ?", Args: []any{Corrupt}}
	if !all {
		chosen = chosen.And("(state = ? OR stages_state IN (?))", Failed, []string{string(Blocked), string(Refused)})
	}
	for after := ""; ; {
		where := chosen.And("id > ?", after)
		batch, err := db.All(l.db.Primary(ctx), func(s *Summary) []any { return []any{&s.ID, &s.UserID} },
			"SELECT id, user_id FROM media WHERE "+where.SQL+" ORDER BY id LIMIT ?", slices.Concat(where.Args, []any{MaxBatch})...)
		if err == nil && len(batch) > 0 {
			err = l.db.Tx(ctx, func(tx *db.Tx) error { return l.queueRendering(tx, batch) })
		}
		if err != nil {
			return queued, fmt.Errorf("queue media to be rendered again: %w", err)
		}
		if len(batch) == 0 {
			return queued, nil
		}
		queued, after = queued+len(batch), batch[len(batch)-1].ID
	}
}

func (l *Library) queueRendering(tx *db.Tx, media []Summary) error {
	events := map[string][]any{}
	for _, m := range media {
		events[m.UserID] = append(events[m.UserID], MediumEvent{MediaID: m.ID})
	}
	for userID, payloads := range events {
		if err := l.outbox.Add(tx, RenderAgain, userID, payloads...); err != nil {
			return err
		}
	}
	return nil
}

// Forget takes media out of a copy of the database, as if their owners had deleted them before it was made.
func Forget(tx *db.Tx, media []blob.Keys) error {
	for _, keys := range media {
		if err := destroy(tx, keys.UserID, []string{keys.MediaID}); err != nil {
			return err
		}
	}
	return nil
}

const recoveredAlbumTitle = "Recovered"

// Adopt admits an original that the database had lost, into an album for such. The caller adds its size to the quota.
func (l *Library) Adopt(tx *db.Tx, userID string, arrival Arrival) error {
	if _, err := l.OpenStorage(tx, userID); err != nil {
		return err
	}
	albumID, err := db.Value[string](tx.Conn, "SELECT id FROM albums WHERE user_id = ? AND title_key = ? AND description = ? LIMIT 1",
		userID, titleKey(recoveredAlbumTitle), recoveredAlbumDescription)
	if db.IsNoRows(err) {
		albumID, err = insertAlbum(tx, userID, NewAlbum{Title: recoveredAlbumTitle, Description: recoveredAlbumDescription})
	}
	if err != nil {
		return err
	}
	arrival.AlbumIDs = []string{albumID}
	return l.Admit(tx, userID, []Arrival{arrival})
}

// The description tells this album from one that the user gave the same title, and may have shared.
const recoveredAlbumDescription = "Files that were found in the store after the database had lost their names and albums."
