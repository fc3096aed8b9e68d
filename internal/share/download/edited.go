package download

import (
	"bytes"
	"context"
	"errors"
	"io"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
)

var errNotRendered = fault.New(fault.Conflict, "not_rendered", "The server couldn't make this picture from its original.")

// comesEdited reports whether a medium is sent as its edited picture: on request, or because its original shows too much.
func (a *Archive) comesEdited(m *library.Medium) bool {
	return m.Grant.SaveEdited && m.Edits != edits.Edits{} && (a.wanted.Edited || !m.Grant.Save)
}

// open gives a medium as this archive has it.
func (a *Archive) open(ctx context.Context, m *library.Medium) (*File, error) {
	if !a.comesEdited(m) {
		return a.downloads.open(ctx, m)
	}
	picture, err := a.downloads.render(ctx, m, m.Edits, true)
	switch {
	case blob.IsLost(err):
		return &File{form: lost}, nil
	case library.IsOutOfReach(err):
		return &File{form: away}, nil
	case errors.Is(err, errNotRendered):
		return &File{form: withheld}, nil
	case err != nil:
		return nil, err
	}
	content := bytes.NewReader(picture)
	return &File{
		ReadSeeker: content, Closer: io.NopCloser(nil), Size: content.Size(), Name: editedName(m), MIME: "image/jpeg", form: asOriginal,
	}, nil
}

func editedName(m *library.Medium) string { return renamed(m, "-edited.jpg") }

// openAlone makes the download the picture itself, if all that is wanted is one photo as it is edited.
func (a *Archive) openAlone(ctx context.Context) error {
	if !a.wanted.Edited || len(a.wanted.IDs) != 1 {
		return nil
	}
	m, err := a.downloads.Library.Medium(ctx, a.caller, a.wanted.IDs[0])
	if err == nil && a.comesEdited(&m.Medium) {
		a.alone, a.Name, a.MIME = &m.Medium, editedName(&m.Medium), "image/jpeg"
	}
	return err
}

func (a *Archive) streamAlone(ctx context.Context, to io.Writer) error {
	picture, err := a.downloads.render(ctx, a.alone, a.alone.Edits, true)
	if err != nil {
		return err
	}
	_, err = to.Write(picture)
	return err
}

// Unedited returns the preview that one of the caller's own photos would have without its edits.
func (d *Downloads) Unedited(ctx context.Context, caller library.Caller, mediaID string) ([]byte, error) {
	m, err := d.Library.Editable(ctx, caller, mediaID)
	if err != nil {
		return nil, err
	}
	return d.render(ctx, m, edits.Edits{}, false)
}

func (d *Downloads) render(ctx context.Context, m *library.Medium, edited edits.Edits, inFull bool) (_ []byte, err error) {
	defer fault.While(&err, "rendering medium %s", m.ID)
	stored, err := d.Library.ForWorker(ctx, m.ID) // a visitor's medium has no hash
	if err != nil {
		return nil, err
	}
	if stored == nil {
		return nil, fault.Missing(string(library.AMedium))
	}
	request := rendition.Request{Keys: m.Keys(), Source: d.originals().SourceOf(stored), SHA256: stored.SHA256, Edits: edited}
	request.Guest, err = d.Library.GuestOf(ctx, m.ID)
	if err != nil {
		return nil, err
	}
	picture, err := d.Maker.Picture(ctx, request, inFull)
	if failure, ok := errors.AsType[*meta.Failure](err); ok {
		return nil, errors.Join(errNotRendered, failure)
	}
	if stored.InPlace() && errors.Is(err, blob.ErrDamaged) {
		return nil, library.ErrOriginalChanged // its owner is free to change it
	}
	return picture, d.originals().Note(ctx, m.Keys(), err)
}
