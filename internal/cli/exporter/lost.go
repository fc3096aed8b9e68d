package exporter

import (
	"bytes"
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
	"albumen/internal/media/sidecar"
)

// A server that was restored from a backup lacks whatever came after it, and the export may hold the only copy.
// So an exported file or detail is removed or replaced only if the user decided so after it was exported.

// What the server has lost.
const (
	lostFile       = "the server doesn't have this file, and has no record that you deleted it"
	lostOriginal   = "the server's copy of this file is missing or damaged"
	lostFromFolder = "this file has gone from the connected folder that it was in"
	lostDetails    = "the server lacks the last change to its "
	perhapsLost    = "the server doesn't have this file: it was lost, or deleted before the server recorded deletions"
)

// undated is the time that stands for an edit whose true time is unknown. No real edit is that early.
const undated = 1

func (r *run) lose(relative, reason string) {
	r.count(func(report *Report) {
		report.Lost = append(report.Lost, scan.Note{Path: r.folder.at(relative), Reason: reason})
	})
}

func (r *run) warn(relative, reason string) {
	r.count(func(report *Report) {
		report.Warnings = append(report.Warnings, scan.Note{Path: r.folder.at(relative), Reason: reason})
	})
}

// withLaterEdits adds to the server's details those that the sidecar of an earlier export has from later edits.
func (r *run) withLaterEdits(details, old sidecar.Details, original string, exported []byte) (sidecar.Details, error) {
	if old.Exported == "" || r.TrustServer {
		return details, nil
	}
	written, _ := sidecar.ReadXMP(bytes.NewReader(details.XMP())) // as it will be read back
	was, is := old.Values(), written.Values()
	var kept []string
	unsure := false
	for _, detail := range slices.Sorted(maps.Keys(was)) {
		later := old.EditedAt[detail] > details.EditedAt[detail]
		if later {
			details.EditedAt[detail] = old.EditedAt[detail]
		}
		switch {
		case was[detail] == is[detail]:
		case later:
			details.Take(detail, old)
			kept = append(kept, detail)
		case old.UploadedAt == 0 && !sidecar.IsMark(detail) && details.EditedAt[detail] <= undated:
			unsure = true // neither side has a time
		}
	}
	if at := old.EditedAt[sidecar.KeptDetail]; at > details.EditedAt[sidecar.KeptDetail] {
		details.EditedAt[sidecar.KeptDetail] = at
		kept = append(kept, sidecar.KeptDetail)
	}
	if len(kept) > 0 {
		r.lose(original, lostDetails+strings.Join(kept, ", "))
	}
	if unsure {
		return details, r.keepCopy(original+sidecarEnding, exported)
	}
	return details, nil
}

// keepCopy saves a file that is about to be replaced by one that may be older.
func (r *run) keepCopy(relative string, content []byte) error {
	aside := asideName(relative)
	r.warn(relative, "may say more than the server knows, and is kept as "+r.folder.at(aside))
	if r.DryRun {
		return nil
	}
	return r.folder.put(aside, content)
}

// accountForRest finds out why no listed medium has claimed some files, and returns those that the user deleted.
func (r *run) accountForRest(ctx context.Context) (deleted []*exported, err error) {
	for hashes := range slices.Chunk(slices.Sorted(maps.Keys(r.folder.unclaimed)), client.MaxBatch) {
		var held map[string]client.Held
		err := r.retry(ctx, func() (err error) {
			held, err = r.Client.Check(ctx, hashes...)
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, hash := range hashes {
			for _, file := range r.folder.unclaimed[hash] {
				if r.wasDeleted(file, held[hash]) {
					deleted = append(deleted, file)
				}
			}
		}
	}
	return deleted, nil
}

// origin tells a medium in a connected folder again after its bytes have changed.
type origin struct {
	uploadedAt int64
	name       string
}

// wasDeleted counts an unclaimed file as gone or as lost, and reports whether it may be pruned.
func (r *run) wasDeleted(file *exported, held client.Held) bool {
	_, missing := os.Stat(r.folder.at(file.path))
	switch {
	case held.Whereabouts == "missing":
		r.lose(file.path, lostFromFolder)
	case held.MediaID != "": // it is in the trash, or an edit during the export moved it past the cursor
		file.left = held.LeftAlbumIDs
		file.unlisted = !held.Trashed
		r.report.Gone++
		return false
	case r.inFolders[origin{file.uploadedAt, file.name}]: // its file was changed in a connected folder, and has been exported again
		r.report.Gone++
		return true
	case held.State == client.StateDeleted && held.DeletedAt >= file.uploadedAt, r.TrustServer, os.IsNotExist(missing):
		r.report.Gone++
		return true
	case file.uploadedAt == 0 && !held.UnknownAfterRestore:
		r.warn(file.path, perhapsLost)
		r.report.Gone++
	default: // a deletion from before the upload is one that a restore has brought back
		r.lose(file.path, lostFile)
	}
	file.unlisted = true
	return false
}
