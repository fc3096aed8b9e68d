package library

import (
	"cmp"
	"context"
	"errors"

	"albumen/internal/account"
	"albumen/internal/kit/text"
	"albumen/internal/library/deletion"
	"albumen/internal/library/quota"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// ErrRotatedMeanwhile means that the renditions just stored have an older rotation, and must be made again.
var ErrRotatedMeanwhile = errors.New("the medium was rotated while it was rendered")

// ForWorker reads a medium for a worker, or nil if it is gone.
func (l *Library) ForWorker(ctx context.Context, mediaID string) (*Medium, error) {
	media, err := Load(l.db.Primary(ctx), []string{mediaID})
	if len(media) == 0 {
		return nil, err
	}
	return &media[0], err
}

// Rendered records what a worker made of a medium, which it read as was.
func (l *Library) Rendered(ctx context.Context, was *Medium, report meta.Report) error {
	return l.afterWork(ctx, was, func(tx *db.Tx, m *Medium) error {
		switch {
		case m.State == Corrupt:
			return deletion.Mark(tx, deletion.Files{Keys: m.Keys()})
		case report.SHA256 != m.SHA256:
			return m.reject(tx)
		case m.Rotation != was.Rotation:
			return ErrRotatedMeanwhile
		}
		zone, err := account.Zone(tx.Conn, m.UserID)
		if err != nil {
			return err
		}
		if report.Failure != nil && m.State == Ready {
			return report.Failure // the earlier renditions are still good
		}
		m.learn(report)
		if report.Metadata.Taken != nil {
			m.setTaken(*report.Metadata.Taken, fromFile, zone)
		}
		if m.Playback == PlayPending {
			return l.wantPlayback(tx, m)
		}
		return nil
	})
}

// PlaybackMade records that a medium's playable copy is stored, or why it can't be.
func (l *Library) PlaybackMade(ctx context.Context, was *Medium, failure *meta.Failure) error {
	return l.afterWork(ctx, was, func(_ *db.Tx, m *Medium) error {
		m.Playback, m.Failure = meta.PlayCopy, ""
		if failure != nil {
			m.Playback, m.Failure = meta.PlayNothing, text.Clip(failure.Sentence, 1000)
		}
		return nil
	})
}

// afterWork applies a worker's result. If the medium was deleted meanwhile, whatever the worker stored must go too.
// A missing row alone doesn't prove that: a promoted replica may never have had it.
func (l *Library) afterWork(ctx context.Context, was *Medium, apply func(*db.Tx, *Medium) error) error {
	var current *Medium
	err := l.db.TxFor(ctx, was.UserID, func(tx *db.Tx) error {
		current = nil
		err := modify(tx, []string{was.ID}, func(m *Medium) error {
			current = m
			return apply(tx, m)
		})
		if err != nil || current == nil {
			return err
		}
		return pair(tx, current)
	})
	if errors.Is(err, db.ErrUserGone) || (err == nil && current == nil) {
		return l.db.Tx(ctx, func(tx *db.Tx) error { return deletion.Renew(tx, was.ID) })
	}
	return err
}

// reject refunds an upload whose bytes aren't the declared ones. Its row stays for the client to see, and goes with the old trash.
func (m *Medium) reject(tx *db.Tx) error {
	if m.State != Processing {
		// These bytes were right once. What is left of them may be the only copy.
		return RecordLoss(tx, m.Keys(), DamagedOriginal)
	}
	m.State, m.TrashedAt, m.AlbumIDs = Corrupt, new(db.Now()), nil
	m.Failure = "The stored bytes don't have the declared SHA-256. Upload the file again."
	if err := quota.Refund(tx, m.UserID, m.Size); err != nil {
		return err
	}
	return deletion.Mark(tx, deletion.Files{Keys: m.Keys()})
}

// learn takes what the file says, except where the user has said otherwise.
func (m *Medium) learn(report meta.Report) {
	file := report.Metadata
	if report.Failure != nil {
		m.State, m.Failure = Failed, text.Clip(report.Failure.Sentence, 1000)
	} else {
		m.State, m.Failure, m.Placeholder = Ready, "", report.Placeholder
		m.Version++
	}
	m.Kind, m.MIME = cmp.Or(file.Kind, m.Kind), file.MIME
	m.Width, m.Height, m.DurationMS = file.Width, file.Height, file.Duration.Milliseconds()
	m.Make, m.Model, m.Exposure.V = text.Clip(file.Make, 255), text.Clip(file.Model, 255), file.Exposure
	m.Codecs = text.Clip(file.Codecs, 64)
	m.Exposure.V.Lens = text.Clip(file.Exposure.Lens, 255)
	if file.ContentID != "" {
		m.ContentID = new(text.Clip(file.ContentID, 128))
	}
	switch {
	case m.State == Failed:
	case file.Playback != meta.PlayCopy:
		m.Playback = file.Playback
	case m.Playback != meta.PlayCopy:
		m.Playback = PlayPending
	}
	if m.Edited&editedCaption == 0 {
		m.Caption = text.ClipRunes(file.Caption, maxCaption)
	}
	if m.Edited&editedKeywords == 0 {
		m.Keywords.V = tidyKeywords(file.Keywords)
	}
	if m.Edited&editedPosition == 0 {
		m.Lat, m.Lon = nil, nil
		if file.Position != nil {
			m.Lat, m.Lon = &file.Position.Lat, &file.Position.Lon
		}
	}
}

// RenderAgain queues the failed media, or all, behind every other kind of work. It returns how many.
func (l *Library) RenderAgain(ctx context.Context, all bool) (queued int, err error) {
	states := []string{Failed}
	if all {
		states = append(states, Ready, Processing)
	}
	for _, state := range states {
		for after, more := "", true; more; {
			batch, err := db.All(l.db.Primary(ctx), func(s *Summary) []any { return []any{&s.ID, &s.UserID} },
				"SELECT id, user_id FROM media WHERE state = ? AND id > ? ORDER BY id LIMIT ?", state, after, MaxBatch)
			if err != nil {
				return queued, err
			}
			events := map[string][]any{}
			for _, m := range batch {
				events[m.UserID], after = append(events[m.UserID], MediumEvent{MediaID: m.ID}), m.ID
			}
			err = l.db.Tx(ctx, func(tx *db.Tx) error {
				for userID, payloads := range events {
					if err := l.outbox.Add(tx, RenderAgain, userID, payloads...); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return queued, err
			}
			queued, more = queued+len(batch), len(batch) == MaxBatch
		}
	}
	return queued, nil
}
