// Package rendition checks a stored original and stores what is made of it. The server's worker and the Lambda share it.
package rendition

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"albumen/internal/media/decode"
	"albumen/internal/media/edits"
	"albumen/internal/media/essence"
	"albumen/internal/media/meta"
	"albumen/internal/media/sandbox"
	"albumen/internal/store/blob"
)

// The versions of what Make makes. Raise one when existing media would gain from the change, and they catch up.
// A raised Version reads the metadata again too.
const (
	Version         = 2 // of the tile, the preview and the placeholder
	MetadataVersion = 2
)

// maxFetched is the size up to which a remote original is kept on disk while it's hashed, which saves fetching it
// twice. Of a larger one, the decoder reads the ranges that it needs.
const maxFetched = 64 << 20

// Maker makes the renditions of stored originals.
type Maker struct {
	Store blob.Store
	Pool  *sandbox.Pool
}

// Request names an original to render.
type Request struct {
	Keys   blob.Keys
	Source blob.Source // of the original, if that isn't the store
	SHA256 string      // if set and the bytes differ, Make stops after hashing and stores nothing
	Edits  edits.Edits // of a photo; the report's Width and Height include the rotation, but not the crop
	Guest  string      // who sent it, if not its owner, whose files then never meet the same decoder
}

func (m Maker) storeOr(source blob.Source) blob.Source {
	if source == nil {
		return m.Store
	}
	return source
}

func (r Request) sender() string { return r.Keys.UserID + "/" + r.Guest }

// worthFetching also holds for a photo that wouldn't fit in a child's memory: from a file, the child needn't load it.
func (m Maker) worthFetching(remote io.ReaderAt, size int64) bool {
	if size <= maxFetched {
		return true
	}
	if size <= m.Pool.Memory()/2 || size > decode.MaxStillBytes {
		return false
	}
	head := make([]byte, meta.SniffLength)
	_, _ = remote.ReadAt(head, 0) // a fault of the store shows again when the file is hashed
	return meta.Sniff(head).Family != meta.FamilyVideo
}

// hashed is an original that has been read to its end, and is ready for a decoder.
type hashed struct {
	reader  io.ReaderAt
	content blob.Content
	close   func()
}

func (m Maker) hash(ctx context.Context, request Request) (hashed, error) {
	object, err := blob.OpenChecked(ctx, m.storeOr(request.Source), request.Keys.Original(), blob.Content{})
	if err != nil {
		return hashed{}, fmt.Errorf("open the original: %w", err)
	}
	original, sink := hashed{reader: object, close: func() { _ = object.Close() }}, io.Discard
	if file := object.File(); file != nil {
		original.reader = file
	} else if m.worthFetching(object, object.Size) {
		fetched, err := m.Pool.Scratch()
		if err != nil {
			original.close()
			return hashed{}, err
		}
		original.reader, sink = fetched, fetched
		original.close = func() { _, _ = fetched.Close(), object.Close() }
	}
	if err := object.Drain(ctx, sink); err != nil {
		original.close()
		return hashed{}, fmt.Errorf("read the original: %w", err)
	}
	original.content = blob.Content{Size: object.Size, SHA256: object.Content().SHA256}
	return original, nil
}

// Make hashes an original, renders it, and stores its tile and preview. It returns an error only where trying again
// may help, or one that is blob.IsLost if the original is missing or unreadable.
func (m Maker) Make(ctx context.Context, request Request) (meta.Report, error) {
	original, err := m.hash(ctx, request)
	if err != nil {
		return meta.Report{}, err
	}
	defer original.close()
	report := meta.Report{SHA256: original.content.SHA256}
	if request.SHA256 != "" && request.SHA256 != report.SHA256 {
		return report, nil
	}

	result, err := m.Pool.Render(ctx, request.sender(), original.reader, original.content.Size, request.Edits)
	if err != nil {
		return meta.Report{}, err
	}
	report.Essence = essence.Of(original.reader, original.content.Size)
	report.Metadata, report.Placeholder, report.Failure = result.Metadata, result.Placeholder, result.Failure
	report.Fingerprint = result.Fingerprint
	if result.Failure != nil {
		return report, nil
	}
	err = blob.Together(ctx, m.Store, func(store blob.Store) error {
		var puts errgroup.Group
		for key, jpeg := range map[string][]byte{request.Keys.Tile(): result.Tile, request.Keys.Preview(): result.Preview} {
			puts.Go(func() error { return store.Put(ctx, key, bytes.NewReader(jpeg), int64(len(jpeg))) })
		}
		return puts.Wait()
	})
	if err != nil {
		return meta.Report{}, fmt.Errorf("store a rendition: %w", err)
	}
	return report, nil
}
