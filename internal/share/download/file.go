package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/media/redact"
	"albumen/internal/store/blob"
)

// Form is what someone who may not learn a file's position gets for it.
type Form string

// The forms.
const (
	asOriginal Form = "original" // with its position blanked
	asPreview  Form = "preview"
	asPlayback Form = "playback"
	waiting    Form = "waiting"   // nothing yet
	withheld   Form = "withheld"  // nothing
	unchecked  Form = "unchecked" // any of these
	lost       Form = "lost"      // nothing, for anyone: the original is missing or damaged
	away       Form = "away"      // nothing for now: the original's folder is offline, or the file has changed
)

var (
	errNotReady = fault.New(fault.Conflict, "not_ready", "A copy of this file without its position is still being made. Try again later.")
	errBusy     = fault.New(fault.Unavailable, "server_busy", "The server is busy with other downloads. Try again in a minute.")
	errWithheld = fault.New(fault.Conflict, "withheld", "This file can't be given out without saying where it was taken.")
)

// File is a medium as someone may save it.
type File struct {
	io.ReadSeeker
	io.Closer
	Name, MIME string
	Size       int64

	form Form
}

// OpenBlanked opens a medium's original without its position, or else the nearest thing to it that holds none.
// It does so even if the link has begun to show positions, since one URL must not change its bytes under a player.
func (d *Downloads) OpenBlanked(ctx context.Context, m library.Medium) (_ *File, err error) {
	defer fault.While(&err, "opening medium %s without its position", m.ID)
	m.Grant.Position = false
	file, err := d.open(ctx, &m)
	if err != nil {
		return nil, err
	}
	if err := file.whyLeftOut(); err != nil {
		return nil, err
	}
	return file, nil
}

// whyLeftOut is nil for a file that has contents.
func (f *File) whyLeftOut() error {
	switch f.form {
	case waiting:
		return errNotReady
	case withheld:
		return errWithheld
	case lost:
		return library.ErrOriginalLost
	case away:
		return library.ErrOriginalAway
	default:
		return nil
	}
}

// open gives what the medium's Grant allows. What is left out is a File with nothing but its form.
func (d *Downloads) open(ctx context.Context, m *library.Medium) (*File, error) {
	if m.Grant.Position || mayBeBlanked(m) {
		file, err := d.openOriginal(ctx, m)
		if blob.IsLost(err) {
			return &File{form: lost}, nil
		}
		if library.IsOutOfReach(err) {
			return &File{form: away}, nil
		}
		if !errors.Is(err, redact.ErrUnsupported) {
			return file, err
		}
	}
	switch form := substitute(m); {
	case form == asPreview:
		return d.openRendition(ctx, m.Keys().Preview(), &File{form: form, Name: renamed(m, ".jpg"), MIME: "image/jpeg"})
	case form == asPlayback:
		return d.openRendition(ctx, m.Keys().Playback(), &File{form: form, Name: renamed(m, ".mp4"), MIME: "video/mp4"})
	case m.Playback == meta.PlayOriginal:
		return &File{form: form}, d.Library.WantPlaybackCopy(ctx, &m.Summary)
	default:
		return &File{form: form}, nil
	}
}

func mayBeBlanked(m *library.Medium) bool {
	return m.State != library.Processing && redact.Covers(m.MIME)
}

// substitute is what takes the place of an original that can't be blanked. A still never stands for a video.
func substitute(m *library.Medium) Form {
	switch {
	case m.State == library.Processing:
		return waiting
	case m.State != library.Ready:
		return withheld
	case m.Kind == meta.Photo:
		return asPreview
	case m.Playback == meta.PlayCopy:
		return asPlayback
	case m.Playback == meta.PlayNothing:
		return withheld
	default:
		return waiting
	}
}

func renamed(m *library.Medium, ending string) string {
	return strings.TrimSuffix(m.Name, path.Ext(m.Name)) + ending
}

func (d *Downloads) openOriginal(ctx context.Context, m *library.Medium) (*File, error) {
	original, err := d.originals().Open(ctx, m.Keys())
	if err != nil {
		return nil, err
	}
	file := &File{ReadSeeker: original, Closer: original, Name: m.Name, MIME: m.MIME, Size: m.Size, form: asOriginal}
	if m.Grant.Position {
		return file, nil
	}
	blanked, err := redact.Open(ctx, original, m.Size, m.MIME)
	if err != nil {
		_ = original.Close() // it was only read
		if errors.Is(err, redact.ErrBusy) {
			return nil, errBusy
		}
		return nil, fmt.Errorf("blank the position: %w", err)
	}
	file.ReadSeeker, file.Closer = blanked, blanked
	return file, nil
}

// openRendition gives the file its contents and size.
func (d *Downloads) openRendition(ctx context.Context, key string, file *File) (*File, error) {
	size, err := d.Store.Size(ctx, key)
	if err != nil {
		return nil, fmt.Errorf("measure the %s: %w", file.form, err)
	}
	object, err := d.Store.Open(ctx, key)
	if err != nil {
		return nil, fmt.Errorf("open the %s: %w", file.form, err)
	}
	file.ReadSeeker, file.Closer, file.Size = object, object, size
	return file, nil
}
