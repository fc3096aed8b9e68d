package library

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// sidecarWaits is the event of a sidecar that came before its medium was read.
var sidecarWaits = outbox.Topic{Name: "media.sidecar_waits", Lane: outbox.Renditions}

type waitingSidecar struct {
	MediaID  string `json:"mediaId"`
	Uploader string `json:"uploader,omitempty"`
}

// TakeSidecar keeps an XMP file whole, and applies it to one of the caller's media as soon as that has been read.
// What differs in it from the sidecar that was kept before is newer than the user's edits. It is safe to repeat.
func (l *Library) TakeSidecar(ctx context.Context, caller Caller, mediaID string, content []byte) (err error) {
	defer fault.While(&err, "taking a sidecar")
	conn := l.db.Primary(ctx)
	if err := requireDescribable(conn, caller, []string{mediaID}); err != nil {
		return err
	}
	document, err := parseSidecar(content)
	if err != nil {
		return err
	}
	kept, err := keptDocument(conn, mediaID)
	if err != nil {
		return err
	}
	details, _ := document.Details() // the fields that are sound count
	description := DescriptionOf(mediaID, details)
	description.XMP = content
	// Only the export of this very medium has times that mean anything here.
	isOwnExport, err := conn.Exists("SELECT 1 FROM media WHERE id = ? AND uploaded_at = ?", mediaID, details.UploadedAt)
	if err != nil {
		return err
	}
	if isOwnExport {
		description.EditedAt = details.EditedAt
	}
	if kept != nil && details.Exported == "" {
		before, _ := kept.Details()
		description.Changed = details.ChangedSince(before)
	}
	err = l.Describe(ctx, caller, []Description{description})
	if !isStillProcessing(err) {
		return err
	}
	return l.keepSidecars(ctx, caller, []Description{description}, waitingSidecar{MediaID: mediaID, Uploader: caller.Uploader})
}

func isStillProcessing(err error) bool {
	why := fault.From(err)
	return why != nil && why.Code == "still_processing"
}

// applyWaitingSidecar waits until the medium has been read.
func (l *Library) applyWaitingSidecar(ctx context.Context, event outbox.Event) error {
	var waiting waitingSidecar
	if err := json.Unmarshal(event.Payload, &waiting); err != nil {
		return fmt.Errorf("reading the event: %w", err)
	}
	content, err := readSidecar(l.db.Primary(ctx), waiting.MediaID)
	if err != nil || content == nil {
		return err
	}
	details, _ := sidecar.ReadXMP(bytes.NewReader(content))
	caller := Caller{Seen: db.Seen{UserID: event.UserID}, Uploader: waiting.Uploader}
	description := DescriptionOf(waiting.MediaID, details)
	description.XMP = content
	err = l.Describe(ctx, caller, []Description{description})
	switch {
	case isStillProcessing(err):
		// A first import may queue hours of rendering, so the wait grows with the event's age.
		return outbox.Later(min(time.Since(db.Time(event.CreatedAt)).Abs()/4+100*time.Millisecond, time.Minute))
	case errors.Is(err, db.ErrUserGone), fault.Is(err, fault.NotFound), fault.Is(err, fault.Invalid):
		return nil
	}
	return err
}

// Sidecar returns the XMP file that is kept for a medium, as it was sent. It is for the owner alone:
// besides a position and people, it may hold anything.
func (l *Library) Sidecar(ctx context.Context, caller Caller, mediaID string) (_ []byte, err error) {
	defer fault.While(&err, "reading a sidecar")
	conn := l.db.Primary(ctx)
	if err := Require(conn, caller, Owner, AMedium, mediaID); err != nil {
		return nil, err
	}
	content, err := readSidecar(conn, mediaID)
	if err == nil && (content == nil || caller.Uploader != "") {
		return nil, fault.Missing("sidecar")
	}
	return content, err
}

// DescriptionOf turns what a sidecar says into what Describe takes.
func DescriptionOf(mediaID string, details sidecar.Details) Description {
	description := Description{
		ID: mediaID, Caption: details.Caption, Keywords: details.Keywords,
		Rotation: details.Rotation, Framing: details.StatedFraming(), Orientation: details.Orientation,
		Title: details.Title, Label: details.Label, Rating: details.Rating, Hierarchy: details.Hierarchy, Emptied: details.Emptied(),
		Favourite: details.Favourite, Archived: details.Archived, Whole: details.Exported != "", People: details.People,
		Stack: Placement{StackID: details.Stack.ID, Choice: StackChoice(details.Stack.Choice)}, DistinctMarks: details.DistinctMarks,
	}
	if position := details.Position; position != nil {
		description.Lat, description.Lon = position.Lat, position.Lon
	}
	switch taken := details.Taken; {
	case taken == nil:
	case taken.Known == sidecar.Instant:
		description.TakenUTC = &taken.Time
	default:
		description.Taken, description.TakenGuessed = taken.String(), taken.Guessed
	}
	return description
}
