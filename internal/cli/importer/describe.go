package importer

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/media/sidecar"
)

var (
	errForeignToDescribe = errors.New("it was on the server already, so an upload-only token can't apply its sidecar")
	errUnknownChange     = errors.New("what changed in its sidecar is unknown, so the details that are set on the server were kept")
)

// describe applies the sidecars that are new or have changed.
func (r *run) describe(ctx context.Context, batch []*job) error {
	var waiting []client.Description
	var waitingBytes int
	flush := func() error {
		descriptions := waiting
		waiting, waitingBytes = nil, 0
		if len(descriptions) == 0 || r.DryRun {
			return nil
		}
		return r.retry(ctx, func() error { return r.Client.Describe(ctx, descriptions...) })
	}
	for _, j := range batch {
		j.settled = j.known
		if !j.settledBefore() {
			j.settled.SidecarVersion, j.settled.Applied = "", ""
		}
		j.settled.MediaID = j.held.MediaID
		description := r.newsOf(j)
		if description == nil {
			continue
		}
		xmp := j.wholeSidecar()
		if len(xmp) <= sidecarBytesAtOnce {
			description.XMP = xmp
		}
		waiting, waitingBytes = append(waiting, *description), waitingBytes+len(xmp)
		if waitingBytes <= sidecarBytesAtOnce {
			continue
		}
		if err := flush(); err != nil {
			return err
		}
		if len(xmp) > sidecarBytesAtOnce && !r.DryRun {
			if err := r.retry(ctx, func() error { return r.Client.PutSidecar(ctx, j.held.MediaID, xmp) }); err != nil {
				return err
			}
		}
	}
	return flush()
}

// sidecarBytesAtOnce is after how many bytes of sidecars a request is sent. A larger sidecar has a request of its own.
const sidecarBytesAtOnce = 1 << 20

// What the ledger notes, under sidecar.KeptDetail, of the file itself.
const keptWhole, nothingToKeep = "whole", "none"

// wholeSidecar returns the XMP file for the server to keep, if it says more than its details, and notes that in j.settled.
func (j *job) wholeSidecar() []byte {
	xmp, unreadable := j.XMP()
	document, malformed := sidecar.Parse(xmp)
	if unreadable != nil || malformed != nil { // reading the details has given the warning
		return nil
	}
	applied := j.settled.Digests()
	applied[sidecar.KeptDetail] = keptWhole
	if document.IsExport() && document.Rest() == "" && j.sidecars().EditedAt[sidecar.KeptDetail] == 0 {
		applied[sidecar.KeptDetail], xmp = nothingToKeep, nil
	}
	if j.warning == nil {
		j.settled.SetDigests(applied)
	}
	return xmp
}

// lacksSidecar reports whether the server has yet to get the XMP file whole: earlier releases sent only its details.
func (j *job) lacksSidecar(applied map[string]string) bool {
	return j.HasXMP() && j.held.EditedAt[sidecar.KeptDetail] == 0 && applied[sidecar.KeptDetail] != nothingToKeep
}

// newsOf returns what the server has yet to hear from the job's sidecars, if anything, and brings j.settled up to date.
func (r *run) newsOf(j *job) *client.Description {
	last, version := j.settled, j.SidecarVersion()
	applied := last.Digests()
	j.settled.SetDigests(applied)
	unchanged, ownExport := version == last.SidecarVersion, j.ExportOf == r.UserID
	lacking := j.lacksSidecar(applied)
	if version == "" || (unchanged && !last.Unrecorded() && !ownExport && !lacking) {
		return nil
	}
	details := j.sidecars()
	description := descriptionOf(j.held.MediaID, details)
	if ownExport {
		description.EditedAt = details.EditedAt
	}
	due := !unchanged || lacking || laterThan(description.EditedAt, j.held.EditedAt)
	if due && j.held.Foreign {
		j.caveat, j.settled.Applied = errForeignToDescribe, last.Applied
		return nil
	}
	if j.warning != nil {
		// A sidecar that was read only in part must not undo an edit. It isn't recorded as applied, so it is reported every time.
		description.Whole = false
		description.EditedAt, description.Emptied = nil, nil
		j.settled.Applied = last.Applied
		return &description
	}
	changed := noteChanges(applied, details)
	j.settled.SidecarVersion = version
	j.settled.SetDigests(applied)
	switch {
	case !due:
		return nil
	case last.SidecarVersion == "": // a first sidecar may be older than any edit
	case unchanged && !ownExport: // only the file itself is news
	case last.Unrecorded() && details.Exported == "":
		j.caveat = errUnknownChange
	case last.Unrecorded():
	case ownExport: // what changed in it came from the server, which may have moved on
		outdated := func(detail string) bool { return details.EditedAt[detail] < j.held.EditedAt[detail] }
		description.Changed = slices.DeleteFunc(changed, outdated)
	default:
		description.Changed = changed
	}
	return &description
}

// noteChanges updates the digests of the details that were applied, and returns those that differed.
// A detail that a sidecar no longer has is no change, except in an export, whose sidecars always list every detail.
func noteChanges(applied map[string]string, details *sidecar.Details) (changed []string) {
	values := details.Values()
	for _, detail := range slices.Sorted(maps.Keys(values)) {
		sum := sha256.Sum256([]byte(values[detail]))
		digest := fmt.Sprintf("%x", sum[:6])
		switch {
		case detail == sidecar.RotationDetail && applied[detail] == "" && values[detail] != "" && details.Rotation == 0:
			applied[detail] = digest // earlier clients didn't note the orientation, so it may be older than the user's turn
		case values[detail] != "" && applied[detail] != digest:
			applied[detail], changed = digest, append(changed, detail)
		case values[detail] == "" && applied[detail] != "" && details.Exported != "":
			delete(applied, detail)
			changed = append(changed, detail)
		}
	}
	return changed
}

// laterThan reports whether any detail was edited later than the server knows.
func laterThan(exported, held map[string]int64) bool {
	for detail, at := range exported {
		if at > held[detail] {
			return true
		}
	}
	return false
}

func descriptionOf(mediaID string, details *sidecar.Details) client.Description {
	description := client.Description{
		ID: mediaID, Caption: details.Caption, Keywords: details.Keywords,
		Rotation: details.Rotation, Framing: details.StatedFraming(), Orientation: details.Orientation,
		Favourite: details.Favourite, Archived: details.Archived, Whole: details.Exported != "", People: details.People,
		Title: details.Title, Label: details.Label, Rating: details.Rating, Hierarchy: details.Hierarchy, Emptied: details.Emptied(),
		Stack: client.Placement{StackID: details.Stack.ID, Choice: details.Stack.Choice}, DistinctMarks: details.DistinctMarks,
	}
	if details.Position != nil {
		description.Lat, description.Lon = details.Position.Lat, details.Position.Lon
	}
	switch taken := details.Taken; {
	case taken == nil:
	case taken.Known == sidecar.Instant:
		description.TakenUTC = taken.Time
	default:
		description.Taken, description.TakenGuessed = taken.String(), taken.Guessed
	}
	return description
}
