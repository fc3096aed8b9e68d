// Package library keeps each user's media and albums, and decides who may see them.
package library

import (
	"context"

	"albumen/internal/account"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// MaxBatch is the most media that one request or transaction names.
const MaxBatch = 500

// The events of a medium. Their payload is a MediumEvent.
var (
	Uploaded       = outbox.Topic{Name: "media.uploaded", Lane: outbox.Renditions}
	Rotated        = outbox.Topic{Name: "media.rotated", Lane: outbox.Renditions}
	PlaybackWanted = outbox.Topic{Name: "media.playback_wanted", Lane: outbox.Playback}
	RenderAgain    = outbox.Topic{Name: "media.render_again", Lane: outbox.Background}
)

// Hashing a film takes long enough to hold up every photo behind it, so a large upload has another lane.
var uploadedLarge = outbox.Topic{Name: Uploaded.Name, Lane: outbox.LargeFiles}

// MediumEvent names the medium that an event is about.
type MediumEvent struct {
	MediaID string `json:"mediaId"`
}

// Library is the media and albums of all users.
type Library struct {
	// Edition is the sum of the versions of this release's stages, so it grows with every new stage and raised version.
	// The pipeline sets it.
	Edition int
	// FirstAccountUnlimited gives no quota to the account that claims the server.
	FirstAccountUnlimited bool
	// FavouritesLimit is how many of other people's media one user can have among their favourites.
	FavouritesLimit int
	// RoomOnDisk says how many more bytes of uploads fit. It is nil if the store is no disk.
	RoomOnDisk func() (int64, error)
	// Recognition is set by the pipeline too.
	Recognition Recognition

	db           *db.DB
	outbox       *outbox.Outbox
	defaultQuota int64
	sketches     search.Memory
	memos        memos
	things       thingDirections
}

// New returns the library in a database, and subscribes it to the accounts' events.
func New(database *db.DB, events *outbox.Outbox, defaultQuota int64) *Library {
	l := &Library{Recognition: withoutModels, db: database, outbox: events, defaultQuota: defaultQuota}
	l.FavouritesLimit = 20_000
	events.Subscribe(account.SignedUp, func(ctx context.Context, event outbox.Event) error {
		return l.openStorageAlone(ctx, event.UserID)
	})
	events.Subscribe(account.TimeZoneChanged, func(ctx context.Context, event outbox.Event) error {
		return l.followTimeZone(ctx, event.UserID)
	})
	events.Subscribe(sidecarWaits, l.applyWaitingSidecar)
	events.Subscribe(peopleSwitched, l.followSwitch)
	events.Subscribe(twinsWanted, l.continueSweep)
	return l
}
