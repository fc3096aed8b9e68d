package client

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// The statuses of an UploadItem.
const (
	StatusUpload    = "upload"
	StatusDuplicate = "duplicate"
	StatusRefused   = "refused"
)

// FileOf declares data under that name.
func FileOf(name string, data []byte) File {
	sum := sha256.Sum256(data)
	return File{Name: name, Size: int64(len(data)), SHA256: hex.EncodeToString(sum[:])}
}

// Err is the refusal as an *Error, or nil.
func (item UploadItem) Err() error {
	if item.Status != StatusRefused {
		return nil
	}
	return &Error{Code: item.Code, Detail: item.Detail}
}

// Reserve asks for room for files, and answers one item for each. albumID may be empty.
func (c *Client) Reserve(ctx context.Context, albumID string, files ...File) ([]UploadItem, error) {
	return c.uploadItems(ctx, "/uploads", len(files), Reservation{AlbumID: albumID, Files: files})
}

// Complete turns uploads whose parts were all sent into media, and answers one item for each.
func (c *Client) Complete(ctx context.Context, uploadIDs ...string) ([]UploadItem, error) {
	return c.uploadItems(ctx, "/uploads/complete", len(uploadIDs), Completion{UploadIDs: uploadIDs})
}

func (c *Client) uploadItems(ctx context.Context, path string, want int, in any) ([]UploadItem, error) {
	page, err := answer[ItemsItem](ctx, c, http.MethodPost, path, in)
	if err == nil && len(page.Items) != want {
		return nil, fmt.Errorf("POST %s answered %d items for %d files", path, len(page.Items), want)
	}
	return page.Items, err
}

// MissingParts returns the parts that an upload still lacks, with fresh URLs.
func (c *Client) MissingParts(ctx context.Context, uploadID string) ([]Part, error) {
	missing, err := answer[MissingParts](ctx, c, http.MethodGet, "/uploads/"+url.PathEscape(uploadID), nil)
	return missing.Parts, err
}

// CancelUpload releases a reservation.
func (c *Client) CancelUpload(ctx context.Context, uploadID string) error {
	return c.Do(ctx, http.MethodDelete, "/uploads/"+url.PathEscape(uploadID), nil, nil)
}

// PutPart sends a part's range of the whole file. Status 412 means that the store has the file already.
func (c *Client) PutPart(ctx context.Context, part Part, file io.ReaderAt) error {
	return c.PutPartFrom(ctx, part, io.NewSectionReader(file, part.Offset, part.Size))
}

// PutPartFrom is PutPart for a body that holds exactly the part's bytes.
func (c *Client) PutPartFrom(ctx context.Context, part Part, body io.Reader) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, c.Resolve(part.URL), body)
	if err != nil {
		return err
	}
	request.ContentLength = part.Size
	for name, value := range part.Headers {
		request.Header.Set(name, value)
	}
	response, err := c.send(request)
	if err == nil {
		finish(response)
	}
	return err
}

// Upload reserves, sends and completes one file. It doesn't wait for the medium to be processed.
func (c *Client) Upload(ctx context.Context, name string, data []byte, albumID string) (mediaID string, err error) {
	items, err := c.Reserve(ctx, albumID, FileOf(name, data))
	if err != nil {
		return "", err
	}
	if items[0].Status != StatusUpload {
		return items[0].MediaID, items[0].Err()
	}
	for _, part := range items[0].Parts {
		if err := c.PutPart(ctx, part, bytes.NewReader(data)); err != nil && StatusOf(err) != http.StatusPreconditionFailed {
			return "", err
		}
	}
	items, err = c.Complete(ctx, items[0].UploadID)
	if err != nil {
		return "", err
	}
	return items[0].MediaID, items[0].Err()
}
