package library

import (
	"cmp"
	"errors"

	"albumen/internal/account"
	"albumen/internal/kit/text"
	"albumen/internal/library/deletion"
	"albumen/internal/library/people"
	"albumen/internal/library/quota"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// ErrRotatedMeanwhile means that the renditions just stored have older edits or show an earlier file, and must be made again.
var ErrRotatedMeanwhile = errors.New("the medium was edited while it was rendered")

// Rendered takes in the renditions and the metadata that a worker made of a medium, which it read as was.
// It is part of a Step, as are Reread and PlaybackMade.
func (l *Library) Rendered(tx *db.Tx, was, m *Medium, report meta.Report) error {
	if err := m.accept(tx, was, report); err != nil {
		return err
	}
	switch {
	case report.Failure == nil:
		m.State, m.Failure, m.Placeholder = Ready, "", report.Placeholder
		m.Version++
		if m.crop == cropping {
			m.crop = cropped
		}
		m.forgetStages(Blocked, Refused, Aside) // what has helped this stage may help the others
	case m.State == Ready:
		return nil // the earlier renditions are still good
	default:
		m.State, m.Failure = Failed, text.Clip(report.Failure.Sentence, 1000)
	}
	m.measure(report.Metadata.Width, report.Metadata.Height)
	if err := m.learn(tx, report.Metadata); err != nil || m.Playback != PlayPending {
		return err
	}
	return l.wantPlayback(tx, m)
}

// Reread takes in the metadata of a medium that is ready, and leaves its renditions as they are.
func (l *Library) Reread(tx *db.Tx, was, m *Medium, report meta.Report) error {
	if err := m.accept(tx, was, report); err != nil || report.Failure != nil {
		return err
	}
	file := report.Metadata
	if m.Kind == meta.Photo { // only its pixels tell these
		file.Playback, file.Warning = cmp.Or(file.Playback, m.Playback), m.Warning
	}
	if file.Warning == meta.DolbyVision5 && m.Warning != file.Warning { // its poster and its copy have the wrong colours
		m.SetStageState(RenditionsStage, Due)
		if m.Playback == meta.PlayCopy {
			m.SetStageState(PlaybackStage, Due)
		}
	}
	wanted := m.Playback == PlayPending || m.Stage(PlaybackStage).State == Waiting
	if err := m.learn(tx, file); err != nil || m.Playback != PlayPending || wanted {
		return err
	}
	return l.wantPlayback(tx, m)
}

// PlaybackMade takes in that the playable copy is stored, or why it can't be. An earlier copy stays in use.
func (m *Medium) PlaybackMade(failure *meta.Failure) {
	switch {
	case failure == nil && m.Playback == meta.PlayCopy:
		m.Version++ // browsers keep the earlier copy under its version
	case failure == nil:
		m.Playback, m.Failure = meta.PlayCopy, ""
	case m.Playback != meta.PlayCopy:
		m.Playback, m.Failure = meta.PlayNothing, text.Clip(failure.Sentence, 1000)
	}
}

// accept fails unless the report is of the right bytes with the right edits. With ErrSetAside, it has dealt with the wrong bytes.
func (m *Medium) accept(tx *db.Tx, was *Medium, report meta.Report) error {
	switch {
	case m.State == Corrupt:
		return cmp.Or(deletion.Mark(tx, deletion.Files{Keys: m.Keys()}), ErrSetAside)
	case report.SHA256 != m.SHA256:
		return cmp.Or(m.reject(tx), ErrSetAside)
	case m.Edits != was.Edits:
		return ErrRotatedMeanwhile
	default:
		m.Essence = cmp.Or(report.Essence, m.Essence)
		return nil
	}
}

// reject refunds an upload whose bytes aren't the declared ones. Its row stays for the client to see, and goes with the old trash.
func (m *Medium) reject(tx *db.Tx) error {
	if m.State == Processing && m.InPlace() {
		// The file has changed since the scan, which must hash it again even if its times don't show that.
		return tx.Exec("UPDATE folder_files SET changed = -1 WHERE media_id = ?", m.ID)
	}
	if m.State != Processing {
		// These bytes were right once. What is left of them may be the only copy.
		return RecordLoss(tx, m.Keys(), DamagedOriginal)
	}
	m.State, m.TrashedAt, m.AlbumIDs = Corrupt, new(db.Now()), nil
	m.Failure = "The stored bytes don't have the declared SHA-256. Upload the file again."
	if err := errors.Join(quota.Refund(tx, m.UserID, m.Size), forgetFiles(tx, m.ID)); err != nil {
		return err
	}
	return deletion.Mark(tx, deletion.Files{Keys: m.Keys()})
}

// learn takes what the file says, except where the user has said otherwise.
func (m *Medium) learn(tx *db.Tx, file meta.Metadata) error {
	zone, err := account.Zone(tx.Conn, m.UserID)
	if err != nil {
		return err
	}
	m.dropForgottenDate(zone)
	m.learnDate(file, zone)
	m.Warning = meta.Warning(text.Clip(string(file.Warning), 32))
	m.Kind, m.MIME = cmp.Or(file.Kind, m.Kind), file.MIME
	m.DurationMS = file.Duration.Milliseconds()
	m.Make, m.Model, m.Exposure.V = text.Clip(file.Make, 255), text.Clip(file.Model, 255), file.Exposure
	m.Codecs = text.Clip(file.Codecs, 64)
	m.Exposure.V.Lens = text.Clip(file.Exposure.Lens, 255)
	m.Evidence.learn(file)
	switch {
	case m.State == Failed:
	case file.Playback == meta.PlayOriginal && (m.Playback == meta.PlayCopy || m.Playback == PlayPending):
		// The copy is for visitors who may not have the original.
	case file.Playback != meta.PlayCopy:
		m.Playback = file.Playback
	case m.Playback != meta.PlayCopy:
		m.Playback = PlayPending
	}
	m.learnMarks(file.Marks)
	if m.Edited&editedCaption == 0 {
		m.Caption = text.ClipRunes(file.Caption, maxCaption)
	}
	if m.Edited&editedKeywords == 0 {
		m.Keywords.V = tidyKeywords(file.Keywords)
	}
	if m.Edited&editedPosition == 0 {
		m.Lat, m.Lon = nil, nil
		if file.Position != nil {
			m.Lat, m.Lon = &file.Position.Lat, &file.Position.Lon
		}
	}
	m.Orientation = 0
	if file.Orientation >= 1 && file.Orientation <= 8 {
		m.Orientation = file.Orientation
	}
	return people.TagFromFile(tx, m.photo(), m.tagsOf(file.People, true))
}
