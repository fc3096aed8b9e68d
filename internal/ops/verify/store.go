package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gabriel-vasile/mimetype"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// checkStore looks for objects that no row accounts for.
func (r *run) checkStore(ctx context.Context) error {
	var findings []Finding
	var batch []blob.Info
	flush := func() error {
		found, err := r.checkObjects(ctx, batch)
		findings, batch = append(findings, found...), batch[:0]
		return err
	}
	for _, prefix := range []string{blob.OriginalsPrefix, blob.RenditionsPrefix} {
		for object, err := range r.Store.List(ctx, prefix) {
			if err != nil {
				return fmt.Errorf("list the store: %w", err)
			}
			// File managers leave litter of their own, such as .DS_Store.
			keys := keysOf(object)
			if len(keys.UserID) != id.Length || len(keys.MediaID) != id.Length || !slices.Contains(keys.All(), object.Key) {
				continue
			}
			batch = append(batch, object)
			if len(batch) == library.MaxBatch {
				if err := flush(); err != nil {
					return err
				}
			}
		}
	}
	if err := flush(); err != nil {
		return err
	}
	r.record(ctx, findings, library.FindingFilter{Kinds: []string{UnknownOriginal, StrayRendition}})
	return nil
}

func keysOf(object blob.Info) blob.Keys {
	userID, mediaID, _ := blob.ParseKey(object.Key)
	return blob.Keys{UserID: userID, MediaID: mediaID}
}

func (r *run) checkObjects(ctx context.Context, objects []blob.Info) (findings []Finding, err error) {
	ids := make([]string, len(objects))
	for i, object := range objects {
		ids[i] = keysOf(object).MediaID
	}
	accounted, err := library.AccountedFor(r.DB.Primary(ctx), ids)
	if err != nil {
		return nil, err
	}
	for i, object := range objects {
		if _, found := slices.BinarySearch(accounted, ids[i]); found {
			continue
		}
		finding, err := r.unaccounted(ctx, object)
		if errors.Is(err, blob.ErrNotFound) {
			continue // since the listing, the clean-up has removed the object and then its deletion record
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", object.Key, err)
		}
		if finding.Kind != "" {
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

func (r *run) unaccounted(ctx context.Context, object blob.Info) (finding Finding, err error) {
	if _, err := blob.Measure(ctx, r.Store, object.Key); err != nil && !errors.Is(err, blob.ErrDamaged) {
		return finding, err
	}
	original := keysOf(object).Original()
	if object.Key == original {
		finding = Finding{Kind: UnknownOriginal, Subject: object.Key, Detail: "kept: it may be newer than the database"}
		if r.Adopt {
			err = r.adopt(ctx, object, &finding)
		}
		return finding, err
	}
	// The renditions of an unknown original are part of that finding, and stay with it.
	if _, err := blob.Measure(ctx, r.Store, original); errors.Is(err, blob.ErrDamaged) {
		return finding, nil
	} else if !errors.Is(err, blob.ErrNotFound) {
		return finding, err
	}
	finding = Finding{Kind: StrayRendition, Subject: object.Key}
	if r.Repair {
		finding.Outcome, err = Repaired, r.Store.Delete(ctx, []string{object.Key})[object.Key]
	}
	return finding, err
}

// adopt makes a medium of an original, in the library that its key names.
func (r *run) adopt(ctx context.Context, object blob.Info, finding *Finding) error {
	keys := keysOf(object)
	content, err := blob.Rehash(ctx, r.Store, object.Key, blob.Content{}, nil)
	if errors.Is(err, blob.ErrDamaged) || (err == nil && content.Size == 0) {
		finding.Detail = "kept: it is empty or can't be read"
		return nil
	}
	if err != nil {
		return err
	}
	ending, err := r.fileEnding(ctx, object.Key)
	if err != nil {
		return err
	}
	arrival := library.Arrival{
		ID: keys.MediaID, Name: "recovered-" + keys.MediaID + ending, Size: content.Size,
		SHA256: content.SHA256, ModifiedAt: new(object.Modified.UnixMilli()),
	}
	var twinID string
	err = r.DB.TxFor(ctx, keys.UserID, func(tx *db.Tx) error {
		held, err := library.Holding(tx.Conn, keys.UserID, []string{content.SHA256})
		twinID = held[library.Bytes{SHA256: content.SHA256, Size: content.Size}]
		if err != nil || twinID != "" {
			return err
		}
		if err := r.Library.Adopt(tx, keys.UserID, arrival); err != nil {
			return err
		}
		return quota.Use(tx, keys.UserID, content.Size)
	})
	switch {
	case errors.Is(err, db.ErrUserGone):
		finding.Detail = "kept: the database doesn't have its owner's account"
	case err != nil:
		return err
	case twinID != "":
		finding.Detail = "kept: its owner has the same bytes as medium " + twinID
	default:
		finding.Detail, finding.Outcome = "now in its owner's album Recovered", Queued
	}
	return nil
}

func (r *run) fileEnding(ctx context.Context, key string) (string, error) {
	object, err := r.Store.Open(ctx, key)
	if err != nil {
		return "", err
	}
	defer object.Close()
	detected, err := mimetype.DetectReader(object)
	return detected.Extension(), err
}
