package exporter

import (
	"bytes"
	"context"
	"fmt"
	"net/http"

	"albumen/internal/cli/client"
	"albumen/internal/media/sidecar"
)

// sidecarOf merges a medium's details into the sidecar that it was uploaded with. Last is what an earlier export wrote at a path, if any.
func (r *run) sidecarOf(ctx context.Context, m *medium, details sidecar.Details, before string, last []byte) ([]byte, error) {
	keptAt := details.EditedAt[sidecar.KeptDetail]
	if keptAt == 0 && (last == nil || bytes.Equal(last, details.XMP())) {
		return details.XMP(), nil
	}
	old, _ := sidecar.ReadXMP(bytes.NewReader(last)) // a file that can't be read is replaced
	details, err := r.withLaterEdits(details, old, before, last)
	if err != nil {
		return nil, err
	}
	// The last export holds all that the server keeps, unless that has changed since. So most sidecars are downloaded only once.
	base, malformed := sidecar.Parse(last)
	if malformed == nil && old.EditedAt[sidecar.KeptDetail] == details.EditedAt[sidecar.KeptDetail] {
		return details.MergedInto(base), nil
	}
	if keptAt == 0 {
		return details.XMP(), nil
	}
	kept, err := r.keptSidecar(ctx, m.ID)
	if err != nil {
		return nil, err
	}
	return details.MergedInto(kept), nil
}

func (r *run) keptSidecar(ctx context.Context, mediaID string) (*sidecar.Document, error) {
	var content []byte
	err := r.retry(ctx, func() (err error) {
		content, err = r.Client.Sidecar(ctx, mediaID)
		return err
	})
	if client.StatusOf(err) == http.StatusNotFound {
		return nil, errMissing
	}
	if err != nil {
		return nil, fmt.Errorf("downloading its sidecar: %w", err)
	}
	return sidecar.Parse(content)
}
