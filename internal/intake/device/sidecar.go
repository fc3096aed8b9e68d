package device

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/filename"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// sidecarMatched follows the arrival of the second of two: a medium, and the XMP file beside it.
var sidecarMatched = outbox.Topic{Name: "device.sidecar_matched", Lane: outbox.Renditions}

type match struct {
	DeviceID  string        `json:"deviceId"`
	SidecarID int64         `json:"sidecarId"`
	Medium    library.Bytes `json:"medium"`
}

func isSidecar(entry Entry) bool {
	return entry.Kind == SmallFile && entry.Size > 0 && filename.HasEnding(entry.Name, ".xmp")
}

// describes reports whether a sidecar is named after a medium, as IMG.xmp and IMG.jpg.xmp are after IMG.jpg.
func describes(sidecar, medium Entry) bool {
	if !isSidecar(sidecar) || medium.Kind != Medium {
		return false
	}
	subject := filename.Key(withoutEnding(sidecar.Name))
	return subject == filename.Key(medium.Name) || subject == filename.Key(withoutEnding(medium.Name))
}

// matchSidecars looks for the other half of an entry that has just arrived at its path.
func (e *editor) matchSidecars(placed Placed) error {
	stems := []string{stemOf(placed.Name)}
	switch {
	case placed.Kind == Medium:
		stems = append(stems, stemOf(placed.Name+".xmp"))
	case isSidecar(placed.Entry):
		stems = append(stems, stemOf(withoutEnding(placed.Name)))
	default:
		return nil
	}
	const mostNamesakes = 100
	namesakes, err := e.entriesBy(e.tx.Conn, "device_entries_stem",
		"parent_id = ? AND stem IN (?) LIMIT ?", placed.parentID, stems, mostNamesakes)
	if err != nil {
		return err
	}
	var matches []any
	for _, other := range namesakes {
		if describes(other, placed.Entry) {
			matches = append(matches, match{DeviceID: e.DeviceID, SidecarID: other.ID, Medium: placed.Bytes})
		}
		if describes(placed.Entry, other) {
			matches = append(matches, match{DeviceID: e.DeviceID, SidecarID: placed.ID, Medium: other.Bytes})
		}
	}
	return e.devices.outbox.Add(e.tx, sidecarMatched, e.caller.UserID, matches...)
}

// applySidecar has an upload-only token's rights: it describes only what the device brought, and overrules no edit.
func (d *Devices) applySidecar(ctx context.Context, event outbox.Event) error {
	var m match
	if err := json.Unmarshal(event.Payload, &m); err != nil {
		return fmt.Errorf("read the event: %w", err)
	}
	conn := d.db.Primary(ctx)
	held, err := library.Holding(conn, event.UserID, []string{m.Medium.SHA256})
	if err != nil {
		return fmt.Errorf("find a sidecar's medium: %w", err)
	}
	content, err := readSmall(conn, m.DeviceID, m.SidecarID)
	if err != nil || len(content) == 0 || held[m.Medium] == "" {
		return err
	}
	caller := library.Caller{Seen: db.Seen{UserID: event.UserID}, Uploader: m.DeviceID}
	err = d.library.TakeSidecar(ctx, caller, held[m.Medium], content)
	if errors.Is(err, db.ErrUserGone) || fault.Is(err, fault.NotFound) || fault.Is(err, fault.Invalid) {
		return nil // the device's folder keeps the file either way
	}
	return err
}
