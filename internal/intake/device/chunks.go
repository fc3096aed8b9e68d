package device

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"albumen/internal/intake/upload"
	"albumen/internal/store/blob"
	"albumen/internal/store/clock"
)

func (t Transfer) keyOf(chunk Chunk) string { return blob.ChunksPrefix + t.id + "/" + chunk.objectID }

// removeObjects ignores failures, since the clean-up removes what is left once the transfer is over.
func (t Transfer) removeObjects(ctx context.Context, chunks ...Chunk) {
	keys := make([]string, len(chunks))
	for i, chunk := range chunks {
		keys[i] = t.keyOf(chunk)
	}
	t.folder.devices.store.Delete(ctx, keys)
}

// joinedChunks reads chunks one after another, with one of them open at a time.
type joinedChunks struct {
	ctx      context.Context
	transfer Transfer
	chunks   []Chunk // those not yet opened
	current  blob.Object
}

func (j *joinedChunks) Read(into []byte) (int, error) {
	if j.current == nil {
		if len(j.chunks) == 0 {
			return 0, io.EOF
		}
		next, err := j.transfer.folder.devices.store.Open(j.ctx, j.transfer.keyOf(j.chunks[0]))
		if err != nil {
			return 0, fmt.Errorf("open the chunk %s: %w", j.chunks[0].Name, err)
		}
		j.current, j.chunks = next, j.chunks[1:]
	}
	n, err := j.current.Read(into)
	if errors.Is(err, io.EOF) {
		j.closeCurrent()
		return n, nil
	}
	return n, err
}

func (j *joinedChunks) closeCurrent() {
	if j.current != nil {
		_ = j.current.Close() // it was only read
		j.current = nil
	}
}

// ExpireTransfers ends the transfers that were abandoned, and removes the chunks that belong to none.
func (d *Devices) ExpireTransfers(ctx context.Context, now clock.Reading) error {
	ahead := now.Beyond(0)
	if _, err := d.db.Exec(ctx, "UPDATE device_transfers SET touched_at = ? WHERE touched_at > ?", ahead, ahead); err != nil {
		return fmt.Errorf("correct the transfers of a clock that was ahead: %w", err)
	}
	oldest := now.Passed() - upload.Lifetime.Milliseconds()
	if _, err := d.db.Exec(ctx, "DELETE FROM device_transfers WHERE touched_at < ?", oldest); err != nil {
		return fmt.Errorf("end abandoned transfers: %w", err)
	}
	strays, err := d.strayChunks(ctx)
	if err != nil || len(strays) == 0 {
		return err
	}
	failures := d.store.Delete(ctx, strays)
	return errors.Join(slices.Collect(maps.Values(failures))...)
}

// strayChunks can take no chunk of a transfer under way for a stray, because a transfer's row comes before its first chunk.
func (d *Devices) strayChunks(ctx context.Context) ([]string, error) {
	var strays []string
	underWay := map[string]bool{}
	for object, err := range d.store.List(ctx, blob.ChunksPrefix) {
		if err != nil {
			return nil, fmt.Errorf("list the chunks: %w", err)
		}
		transferID, _, _ := strings.Cut(strings.TrimPrefix(object.Key, blob.ChunksPrefix), "/")
		if _, asked := underWay[transferID]; !asked {
			underWay[transferID], err = d.db.Primary(ctx).Exists("SELECT 1 FROM device_transfers WHERE id = ?", transferID)
			if err != nil {
				return nil, fmt.Errorf("find a chunk's transfer: %w", err)
			}
		}
		if !underWay[transferID] {
			strays = append(strays, object.Key)
		}
	}
	return strays, nil
}
