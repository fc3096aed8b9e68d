package download

import (
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
)

var errUnread = fault.New(fault.Conflict, "not_ready", "This file is still being prepared. Try again in a moment.")

// Granted is the most that a caller may have of a medium.
type Granted struct {
	*File
	Rendered bool // its pixels are turned and cropped already
	Reduced  bool // it is a rendition, in place of an original that can't be blanked
}

// OpenGranted opens what a download would hold for the caller for whom the medium was read.
func (d *Downloads) OpenGranted(ctx context.Context, m *library.Medium) (_ Granted, err error) {
	defer fault.While(&err, "opening medium %s", m.ID)
	if m.State == library.Processing { // its bytes are unchecked, and its date is a guess
		return Granted{}, errUnread
	}
	archive := Archive{downloads: d}
	edited := archive.comesEdited(m)
	if !edited && !m.Grant.Save {
		return Granted{}, errWithheld
	}
	file, err := archive.open(ctx, m)
	if err != nil {
		return Granted{}, err
	}
	return Granted{File: file, Rendered: edited || file.form == asPreview, Reduced: file.form != asOriginal}, file.whyLeftOut()
}
