package library

import (
	"bytes"
	"context"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// RereadWanted is the event of a medium whose metadata is to be read again, because its owner has given up an edit.
var RereadWanted = outbox.Topic{Name: "media.reread_wanted", Lane: outbox.Background}

// Revert gives up what was set of some details of media. Each becomes what the medium's own sidecar says at once,
// or else what its original says as soon as that has been read again. It is safe to repeat.
func (l *Library) Revert(ctx context.Context, caller Caller, wanted DetailSelection) (err error) {
	defer fault.While(&err, "going back to what files say")
	conn, need := l.db.Primary(ctx), roleToSet(wanted.Details)
	if err := Require(conn, caller, need, AMedium, wanted.IDs...); err != nil {
		return err
	}
	said, err := sidecarsSay(conn, wanted)
	if err != nil {
		return err
	}
	return l.editAllowed(ctx, caller, need, wanted.IDs, nil, func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
		if m.State != Ready {
			return nil, nil // nothing can be read of it
		}
		description := DescriptionOf(m.ID, said[m.ID])
		description.Changed = said[m.ID].ChangedSince(sidecar.Details{})
		changed, err := claim{Description: description, times: times}.applyTo(m, zone)
		for _, detail := range wanted.Details {
			if m.isSet(detail) && !slices.Contains(description.Changed, detail) {
				m.forget(detail)
				changed = append(changed, detail)
			}
		}
		// A time is kept, so that no older export or sidecar brings the edit back.
		set := EditTimes{}
		for _, detail := range changed {
			set[detail] = times.now(detail)
		}
		return set, err
	})
}

// sidecarsSay reads, by medium, the wanted details from the kept sidecars. An export's only repeats earlier edits, and doesn't count.
func sidecarsSay(conn db.Conn, wanted DetailSelection) (map[string]sidecar.Details, error) {
	ids, err := db.Column[string](conn, "SELECT media_id FROM sidecar_pieces WHERE media_id IN (?) AND number = 0", wanted.IDs)
	if err != nil {
		return nil, err
	}
	said := map[string]sidecar.Details{}
	for _, id := range ids {
		content, err := readSidecar(conn, id)
		if err != nil {
			return nil, err
		}
		all, _ := sidecar.ReadXMP(bytes.NewReader(content)) // the fields that are sound count
		if all.Exported != "" {
			continue
		}
		var some sidecar.Details
		for _, detail := range wanted.Details {
			some.Take(detail, all)
		}
		said[id] = some
	}
	return said, nil
}

// forget lets the next reading of the original replace a detail, and asks for that reading.
func (m *Medium) forget(detail string) {
	m.Edited &^= editedFlags[detail]
	if detail == takenDetail {
		m.Edited |= dateToReread
	}
	m.SetStageState(MetadataStage, Waiting)
}

// dropForgottenDate dates a medium as its upload did, if the user has given up their own date. The file's better dates follow.
func (m *Medium) dropForgottenDate(zone *time.Location) {
	if m.Edited&dateToReread == 0 {
		return
	}
	m.TakenTrust = fromUpload
	m.setTaken(instant(db.Time(m.UploadedAt)), fromUpload, zone)
	if modified := db.Time(m.modifiedAt); m.modifiedAt != m.UploadedAt && plausible(modified) {
		m.setTaken(instant(modified), fromModification, zone)
	}
}

// wantRereads queues the media that an edit has left waiting for their metadata.
func (l *Library) wantRereads(tx *db.Tx, userID string, changes []change) error {
	var wanted []any
	for _, c := range changes {
		if c.after.Stage(MetadataStage).State == Waiting && c.before.Stage(MetadataStage).State != Waiting {
			wanted = append(wanted, MediumEvent{MediaID: c.after.ID})
		}
	}
	return l.outbox.Add(tx, RereadWanted, userID, wanted...)
}
