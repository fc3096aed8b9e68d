package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"io"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/likeness"
	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

const (
	fingerprintStage   = "fingerprint"
	fingerprintVersion = 1

	// A tile comes from a child that has read untrusted bytes, so it is bounded before it is decoded.
	largestTileBytes = 4 << 20
	longestTileEdge  = 2048

	// longestGathering is how long grouping waits for more photos while others are being processed, since each pass reads all hashes.
	longestGathering = 20 * time.Second
)

// fingerprint runs only to catch up, since the renditions bring it along.
var fingerprint = Stage{
	Name:    fingerprintStage,
	Version: fingerprintVersion,
	Applies: hasFingerprint,
	Run:     (*Worker).fingerprintTile,
}

func hasFingerprint(m *library.Medium) bool {
	return isReady(m) && m.Kind == meta.Photo && !likeness.TooSmall(m.Width, m.Height)
}

// recordFingerprint takes the one that came with a report. An older Lambda sends none, and leaves it to the stage.
func (w *Worker) recordFingerprint(tx *db.Tx, m *library.Medium, report meta.Report) error {
	if !hasFingerprint(m) {
		return nil
	}
	taken := likeness.Parse(report.Fingerprint)
	if taken == nil {
		m.SetStageState(fingerprintStage, library.Due)
		return nil
	}
	m.SetStage(fingerprintStage, library.StageRecord{Version: fingerprintVersion, State: library.Done})
	return w.Library.SetFingerprint(tx, m, taken)
}

func (w *Worker) fingerprintTile(ctx context.Context, was *library.Medium) (Outcome, error) {
	taken, err := w.fingerprintOfTile(ctx, was)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Save: func(tx *db.Tx, m *library.Medium) error {
		if m.Version != was.Version {
			return nil // the new renditions have brought their own
		}
		return w.Library.SetFingerprint(tx, m, taken)
	}}, nil
}

// fingerprintOfTile returns nil for a tile that is lost or damaged. Making that again brings the fingerprint along.
func (w *Worker) fingerprintOfTile(ctx context.Context, m *library.Medium) (*likeness.Fingerprint, error) {
	object, err := w.Maker.Store.Open(ctx, m.Keys().Tile())
	if errors.Is(err, blob.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("open the tile: %w", err)
	}
	defer object.Close()
	tile, err := io.ReadAll(io.LimitReader(object, largestTileBytes))
	if err != nil {
		return nil, fmt.Errorf("read the tile: %w", err)
	}
	return fingerprintOfJPEG(tile), nil
}

func fingerprintOfJPEG(tile []byte) *likeness.Fingerprint {
	header, err := jpeg.DecodeConfig(bytes.NewReader(tile))
	if err != nil || max(header.Width, header.Height) > longestTileEdge {
		return nil
	}
	picture, err := jpeg.Decode(bytes.NewReader(tile))
	if err != nil {
		return nil
	}
	return likeness.Take(picture)
}

// group handles library.GroupingWanted.
func (w *Worker) group(ctx context.Context, event outbox.Event) error {
	if waited := time.Since(db.Time(event.CreatedAt)).Abs(); waited < longestGathering {
		busy, err := w.Outbox.Busy(ctx, outbox.Renditions, outbox.CatchUp)
		if err != nil {
			return fmt.Errorf("look for photos that are being processed: %w", err)
		}
		if busy {
			return outbox.Later(waited/4 + 20*time.Millisecond)
		}
	}
	if until, rests := w.groupingRests.Load(event.UserID); rests && time.Now().Before(until.(time.Time)) {
		return outbox.Later(time.Until(until.(time.Time)))
	}
	began := time.Now()
	err := w.Library.Group(ctx, event.UserID)
	// Photos that trickle into a large library must not keep a processor busy with one pass each.
	w.groupingRests.Store(event.UserID, time.Now().Add(min(20*time.Since(began), longestGathering)))
	return err
}
