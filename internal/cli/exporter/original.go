package exporter

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"time"

	"albumen/internal/cli/client"
	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/scan"
	"albumen/internal/media/sidecar"
)

var (
	errDamaged = errors.New("the server sent other bytes than were uploaded; ask its admin to run `storage-batch verify`")
	errMissing = errors.New("the server has no original for it; unless it was just deleted, ask its admin to run `storage-batch verify`")
)

// export brings one medium's two files up to date. The sidecar comes first: it claims the name.
func (r *run) export(ctx context.Context, m *medium, now, before string) error {
	details, err := detailsOf(m, path.Base(now))
	if err != nil {
		return err
	}
	var last []byte
	if before != "" {
		last, err = os.ReadFile(r.folder.at(before + sidecarEnding))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	xmp, err := r.sidecarOf(ctx, m, details, before, last)
	if err != nil {
		return err
	}
	updated := now != before || !bytes.Equal(last, xmp)
	present := false
	if before != "" {
		present, err = r.intact(&m.Medium, before, details.Taken.Time)
		if err != nil {
			return err
		}
	}
	if present && m.held.State == client.StateLost {
		r.lose(now, lostOriginal)
	}
	if !r.DryRun {
		if updated {
			err = r.folder.put(now+sidecarEnding, xmp)
		}
		if err == nil && now != before && before != "" {
			err = r.move(before, now, present)
		}
		if err == nil && !present {
			err = r.download(ctx, &m.Medium, now)
		}
		if err != nil {
			return err
		}
		if updated || !present {
			_ = os.Chtimes(r.folder.at(now), time.Time{}, details.Taken.Time) // where that fails, the next export hashes the file
		}
	}
	r.count(func(report *Report) {
		switch {
		case !present:
			report.Downloaded++
			report.DownloadedBytes += m.Size
		case updated:
			report.Updated++
		default:
			report.Unchanged++
		}
	})
	return nil
}

func (r *run) move(before, now string, present bool) error {
	if present {
		if err := os.Rename(r.folder.at(before), r.folder.at(now)); err != nil {
			return err
		}
	}
	return os.Remove(r.folder.at(before + sidecarEnding))
}

// knownLength says how much of a wall-clock time each precision knows.
var knownLength = map[string]int{"year": len("2006"), "month": len("2006-01"), "day": len(time.DateOnly)}

func detailsOf(m *medium, fileName string) (sidecar.Details, error) {
	details := sidecar.Details{
		Exported: m.SHA256, Caption: m.Caption, Keywords: m.Keywords,
		Favourite: m.Favourite, Archived: m.Archived, People: m.People,
		Edits: edits.Edits{Rotation: m.Rotation, Framing: m.Edits.Framing}, Orientation: m.Orientation,
		Marks: meta.Marks{Title: m.Title, Label: m.Label, Rating: m.Rating, Hierarchy: m.Hierarchy}, Replaced: m.replaced,
		Stack:      sidecar.Stack{ID: m.Stack.StackID, Choice: m.Stack.Choice},
		UploadedAt: m.uploadedAt, EditedAt: map[string]int64{}, DistinctMarks: m.DistinctMarks,
	}
	maps.Copy(details.EditedAt, m.held.EditedAt)
	if fileName != m.Name {
		details.Name = m.Name
	}
	if m.Lat != nil && m.Lon != nil {
		details.Position = &sidecar.Position{Lat: *m.Lat, Lon: *m.Lon}
	}
	var err error
	written := m.TakenLocal + m.UTCOffset
	if known, isCoarse := knownLength[m.TakenPrecision]; isCoarse {
		written = written[:min(known, len(written))]
	}
	details.Taken, err = sidecar.ParseDate(written)
	if details.Taken == nil {
		return details, cmp.Or(err, errors.New("the server gave it no date"))
	}
	details.Taken.Guessed = m.TakenGuessed
	return details, nil
}

// intact reports whether the original is at the path. Anything else there is set aside, never overwritten.
func (r *run) intact(m *client.Medium, relative string, taken time.Time) (bool, error) {
	const fatResolution = 2 * time.Second
	at := r.folder.at(relative)
	info, err := os.Stat(at)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, err
	case !r.Verify && info.Size() == m.Size && info.ModTime().Sub(taken).Abs() <= fatResolution:
		return true, nil
	}
	if err := r.folder.verify(relative, m); !errors.Is(err, errDamaged) {
		if err == nil && !r.DryRun {
			_ = os.Chtimes(at, time.Time{}, taken)
		}
		return err == nil, err
	}
	return false, r.setAside(at)
}

// discard deletes an exported original and its sidecar. A file that was changed on disk exists nowhere else, and is set aside.
func (r *run) discard(relative, hash string) error {
	at := r.folder.at(relative)
	info, err := os.Stat(at)
	if err == nil {
		err = r.folder.verify(relative, &client.Medium{SHA256: hash, Size: info.Size()})
	}
	if errors.Is(err, errDamaged) {
		err = r.setAside(at)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if r.DryRun {
		return nil
	}
	return r.folder.remove(relative)
}

func asideName(name string) string { return fmt.Sprintf("%s.%d.changed", name, time.Now().UnixMilli()) }

func (r *run) setAside(at string) error {
	aside := asideName(at)
	r.count(func(report *Report) {
		report.Warnings = append(report.Warnings,
			scan.Note{Path: at, Reason: "differed from the original; the changed file is kept as " + aside})
	})
	if r.DryRun {
		return nil
	}
	return os.Rename(at, aside)
}

func copyVerified(to io.Writer, from io.Reader, m *client.Medium) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, hash), io.LimitReader(from, m.Size+1)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != m.SHA256 {
		return errDamaged
	}
	return nil
}

func (r *run) download(ctx context.Context, m *client.Medium, relative string) error {
	return r.retry(ctx, func() error {
		body, err := r.Client.Open(ctx, m.OriginalURL)
		if client.StatusOf(err) == http.StatusForbidden { // the URL has expired
			var fresh client.Medium
			fresh, err = r.Client.Medium(ctx, m.ID)
			if err == nil {
				body, err = r.Client.Open(ctx, fresh.OriginalURL)
			}
		}
		if client.StatusOf(err) == http.StatusNotFound {
			return errMissing
		}
		if err != nil {
			return err
		}
		defer body.Close()
		return r.folder.write(relative, func(file *os.File) error { return copyVerified(file, body, m) })
	})
}
