// Package keep saves other people's media to a user's own library, as uploads of what that user may download.
package keep

import (
	"context"
	"time"

	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/share/download"
	"albumen/internal/store/db"
)

// Patience is how long one request works or waits. It is well within what browsers and proxies allow.
const Patience = 20 * time.Second

// The statuses of what is Saved.
const (
	statusSaved     = "saved"
	statusDuplicate = "duplicate"
	statusPending   = "pending"
	statusRefused   = "refused"
)

// Saved is what became of one medium.
type Saved struct {
	ID      string `json:"id" doc:"As it was asked for"`
	Status  string `json:"status" enum:"saved,duplicate,pending,refused" doc:"If pending, the request's time ran out: ask for it again"`
	MediaID string `json:"mediaId,omitempty" doc:"The caller's own copy"`
	Reduced bool   `json:"reduced,omitempty" doc:"It is the preview or the playback copy, since the position can't be blanked"`
	Code    string `json:"code,omitempty"`
	Detail  string `json:"detail,omitempty"`
}

// Keeper makes the copies.
type Keeper struct {
	DB        *db.DB
	Library   *library.Library
	Uploads   *upload.Uploads
	Downloads *download.Downloads

	turns turns
}

// Save copies media that the caller may see, in order, for as long as Patience allows. It is safe to repeat.
func (k *Keeper) Save(ctx context.Context, caller library.Caller, ids []string) (_ []Saved, err error) {
	defer fault.While(&err, "saving media to the library")
	if err := library.Require(k.DB.Primary(ctx), caller, library.Viewer, library.AMedium, ids...); err != nil {
		return nil, err
	}
	waiting, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	items := make([]Saved, len(ids))
	for i, id := range ids {
		item, err := k.turns.run(waiting, caller.UserID, id, func(ctx context.Context) (Saved, error) { return k.saveOne(ctx, caller, id) })
		if err != nil {
			why := fault.From(err)
			if why == nil || why.Kind == fault.Unavailable {
				return nil, err
			}
			item = Saved{Status: statusRefused, Code: why.Code, Detail: why.Detail}
		}
		item.ID = id
		items[i] = item
	}
	return items, nil
}

// saveOne copies a medium, and then its clip. If only the clip fails, saving again adds that.
func (k *Keeper) saveOne(ctx context.Context, caller library.Caller, mediaID string) (_ Saved, err error) {
	defer fault.While(&err, "saving medium %s", mediaID)
	source, err := k.Library.Medium(ctx, caller, mediaID)
	if err != nil {
		return Saved{}, err
	}
	if source.UserID == caller.UserID {
		return Saved{Status: statusDuplicate, MediaID: mediaID}, nil
	}
	item, err := k.saveFile(ctx, caller, library.SavedCopy{Source: &source.Medium})
	if err != nil || source.Clip == nil {
		return item, err
	}
	clip, err := k.saveFile(ctx, caller, library.SavedCopy{Source: source.Clip, StillID: item.MediaID})
	if clip.Status == statusSaved {
		item.Status = statusSaved
	}
	return item, err
}

func (k *Keeper) saveFile(ctx context.Context, caller library.Caller, saved library.SavedCopy) (_ Saved, err error) {
	saved.ID, err = k.Library.CopyOf(ctx, caller, saved.Source.ID)
	if err != nil {
		return Saved{}, err
	}
	if saved.ID != "" {
		err := k.DB.TxFor(ctx, caller.UserID, func(tx *db.Tx) error { return k.Library.KeepCopy(tx, caller, saved) })
		return Saved{Status: statusDuplicate, MediaID: saved.ID}, err
	}
	file, err := k.Downloads.OpenGranted(ctx, saved.Source)
	if err != nil {
		return Saved{}, err
	}
	defer file.Close()
	received, err := k.Uploads.Receive(ctx, caller, file, file.Size)
	if err != nil {
		return Saved{}, err
	}
	defer received.Close()
	outcome, err := k.Uploads.Deliver(ctx, caller, upload.Delivery{
		Received: received, Name: file.Name,
		Record: func(tx *db.Tx, outcome upload.Outcome) error {
			saved.ID, saved.Fresh, saved.Rendered = outcome.MediaID, !outcome.Duplicate, file.Rendered
			return k.Library.KeepCopy(tx, caller, saved)
		},
	})
	if outcome.Duplicate {
		return Saved{Status: statusDuplicate, MediaID: outcome.MediaID}, err
	}
	return Saved{Status: statusSaved, MediaID: outcome.MediaID, Reduced: file.Reduced}, err
}
