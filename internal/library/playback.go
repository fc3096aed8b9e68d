package library

import (
	"context"
	"fmt"
	"strings"
	"time"

	"albumen/internal/media/meta"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// What is short enough to go before long videos.
const (
	largestShort = 256 << 20
	longestClip  = time.Minute
	clipWork     = 1920 * 1080 * 6 // pixels times seconds
)

// Duration is zero for a photo, and for a video whose length is unknown.
func (s *Summary) Duration() time.Duration { return time.Duration(s.DurationMS) * time.Millisecond }

// FramePixels is the size of a video's frame. That of a motion photo's clip is unknown, and zero.
func (s *Summary) FramePixels() int {
	if s.Kind != meta.Video {
		return 0
	}
	return s.Width * s.Height
}

// NeedsOnlyRemux reports whether a video's picture goes into its playback copy as it is.
func (m *Medium) NeedsOnlyRemux() bool { return strings.HasPrefix(m.Codecs, "avc1.") }

// OriginalType is what a browser must be able to play to use the original in place of the copy. It is empty if none can.
func (m *Medium) OriginalType() string {
	// Browsers that play QuickTime's files know them only as MP4.
	container := map[string]string{"video/mp4": "video/mp4", "video/quicktime": "video/mp4", "video/webm": "video/webm"}[m.MIME]
	if container == "" || m.Codecs == "" || m.Playback == meta.PlayOriginal {
		return ""
	}
	return fmt.Sprintf("%s; codecs=%q", container, m.Codecs)
}

// wantPlayback queues the making of a medium's playback copy, in the lane for work of its length.
func (l *Library) wantPlayback(tx *db.Tx, m *Medium) error {
	m.Playback = PlayPending
	m.SetStageState(PlaybackStage, Waiting)
	return l.outbox.Add(tx, outbox.Topic{Name: PlaybackWanted.Name, Lane: m.playbackLane()}, m.UserID, MediumEvent{MediaID: m.ID})
}

func (m *Medium) playbackLane() outbox.Lane {
	switch {
	case m.Size > largestShort:
		return outbox.Playback
	case m.NeedsOnlyRemux():
		return outbox.Remuxes
	case m.Duration() <= longestClip && float64(m.FramePixels())*m.Duration().Seconds() <= clipWork:
		return outbox.Clips
	}
	return outbox.Playback
}

// InUse reports whether a medium exists outside the trash, in an account that isn't deleted.
func (l *Library) InUse(ctx context.Context, mediaID string) (bool, error) {
	inUse, err := l.db.Primary(ctx).Exists(`SELECT 1 FROM media m JOIN users u ON u.id = m.user_id
		WHERE m.id = ? AND m.trashed_at IS NULL AND u.deleted_at IS NULL`, mediaID)
	if err != nil {
		return false, fmt.Errorf("look for the medium: %w", err)
	}
	return inUse, nil
}

// AwaitsPlayback reports whether a medium's playback copy is still to be made, so that its pieces are needed.
func (l *Library) AwaitsPlayback(ctx context.Context, mediaID string) (bool, error) {
	medium, err := l.ForWorker(ctx, mediaID)
	if err != nil {
		return false, fmt.Errorf("look for the medium: %w", err)
	}
	return medium != nil && (medium.Playback == PlayPending || medium.Stage(PlaybackStage).State == Waiting), nil
}
