package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"albumen/internal/cli/client"
	"albumen/internal/cli/ledger"
)

// Why a photo or a video is left out.
const (
	reasonDeleted    = "deleted on the server"
	reasonUnrecorded = "deleted before the server recorded deletions"
)

// Reservations hold quota and their URLs expire, so few are made ahead of the senders.
const reservedAtOnce = 16

var errChanged = errors.New("the file changed while it was read; upload it again when it is complete")

// errNoRoom is the refusal that a dry run foresees.
func errNoRoom(size, free int64) error {
	return fmt.Errorf("the server would refuse it: the file has %s, and %s of the storage would be free",
		humanize.IBytes(uint64(size)), humanize.IBytes(uint64(max(free, 0))))
}

func (r *run) hash(ctx context.Context, from <-chan *job, to chan<- *job) error {
	buffer := make([]byte, 256<<10)
	for j := range from {
		if j.known.Version != j.Version() {
			if j.sidecars().Trashed {
				r.skip(j, "in the trash of "+j.Service())
				continue
			}
			sum, err := digest(ctx, j, buffer)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				j.known.SHA256 = "" // the fault is not that of its earlier bytes
				r.fail(err, j)
				continue
			}
			if sum != j.known.SHA256 {
				j.known = ledger.Entry{}
			}
			j.known.Version, j.known.SHA256 = j.Version(), sum
			if err := r.Ledger.Put(j.Path, j.known); err != nil {
				return err
			}
		}
		if err := pass(ctx, to, j); err != nil {
			return err
		}
	}
	return nil
}

func digest(ctx context.Context, j *job, buffer []byte) (string, error) {
	content, err := j.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	defer context.AfterFunc(ctx, func() { _ = content.Close() })() // so that a large file doesn't hold up Ctrl-C
	hash := sha256.New()
	size, err := io.CopyBuffer(hash, io.LimitReader(content, j.Size+1), buffer)
	if err == nil && size != j.Size {
		err = errChanged
	}
	return hex.EncodeToString(hash.Sum(nil)), err
}

// there reports whether the server says that it has the file, outside the trash.
func (j *job) there() bool {
	return j.held.MediaID != "" && !j.held.Trashed && j.held.State != client.StateLost && j.held.Whereabouts == ""
}

// deleted reports whether the user has deleted the file on the server.
func (r *run) deleted(j *job) bool {
	if j.held.State != client.StateDeleted {
		return j.held.Trashed
	}
	// If the export shows that the file was uploaded again after its deletion, the server has lost that upload in a restore.
	return r.exportedUpload(j) <= j.held.DeletedAt
}

// perhapsDeleted reports whether the file may have been deleted at a time when servers kept no record of that.
func (r *run) perhapsDeleted(j *job) bool {
	return j.held.State == "" && r.Ledger.Unrecorded(j.known.SHA256) && r.exportedUpload(j) == 0
}

// exportedUpload is when the file was uploaded, if it is in an export of this account that says so, and otherwise 0.
func (r *run) exportedUpload(j *job) int64 {
	if j.ExportOf != r.UserID {
		return 0
	}
	return j.sidecars().UploadedAt
}

// offer asks the server which files it has, and reserves room for the others.
func (r *run) offer(ctx context.Context, from <-chan *job, toSend, toVerify chan<- *job) error {
	offered := map[string]bool{} // in this round, by SHA-256
	return inBatches(ctx, from, client.MaxBatch, func(batch []*job) error {
		held, err := r.check(ctx, batch)
		if err != nil {
			return err
		}
		var present, toConfirm, toReserve []*job
		for _, j := range batch {
			sum := j.known.SHA256
			j.held = held[sum]
			// After a restore such a file is more likely lost than deleted. It is sent, because a copy too many is better than none.
			j.doubtful = j.doubtful || (r.KeepDeleted && r.perhapsDeleted(j) && j.held.UnknownAfterRestore)
			switch {
			case j.there() && (r.DryRun || (j.settledBefore() && !r.rehashAll)):
				present = append(present, j)
			case j.there(): // reserving makes the server look for the original itself
				toConfirm = append(toConfirm, j)
			case r.KeepDeleted && r.deleted(j):
				r.leaveAlone(j, reasonDeleted)
			case r.KeepDeleted && r.perhapsDeleted(j) && !j.doubtful:
				r.leaveAlone(j, reasonUnrecorded)
			case r.refusal(sum) != nil:
				r.fail(r.refusal(sum), j)
			case r.DryRun && !offered[sum] && !j.held.Trashed && j.Size > r.Room-r.planned:
				r.fail(errNoRoom(j.Size, r.Room-r.planned), j)
			case r.DryRun:
				j.sent, offered[sum] = !offered[sum] && !j.held.Trashed, true
				if j.sent {
					r.planned += j.Size
				}
				present = append(present, j)
			case offered[sum]:
				r.postpone(j) // until its copy has arrived
			default:
				offered[sum], toReserve = true, append(toReserve, j)
			}
		}
		// The duplicates come first, before the user can trash one: reserving would restore it.
		for few := range slices.Chunk(toConfirm, reservedAtOnce) {
			if err := r.reserve(ctx, few, offered, toSend, toVerify); err != nil {
				return err
			}
		}
		if err := pass(ctx, toVerify, present...); err != nil {
			return err
		}
		for few := range slices.Chunk(toReserve, reservedAtOnce) {
			if err := r.reserve(ctx, few, offered, toSend, toVerify); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *run) reserve(ctx context.Context, jobs []*job, offered map[string]bool, toSend, toVerify chan<- *job) error {
	files := make([]client.File, len(jobs))
	for n, j := range jobs {
		files[n] = client.File{Name: j.Name(), Size: j.Size, SHA256: j.known.SHA256, ModifiedAt: time.Unix(0, j.Modified).UTC()}
		if !j.there() { // a medium that is there keeps its name, so its sidecar needn't be opened
			files[n].Name = cmp.Or(j.sidecars().Name, j.Name())
		}
		if j.ExportOf == "" && (j.there() || j.sidecars().Exported == "") { // an export's folders only repeat its dates
			files[n].Folder = strings.ToValidUTF8(j.Folder, "?")
		}
		if !j.there() && j.sidecars().Replaced {
			files[n].ModifiedAt = time.Unix(1, 0).UTC() // so that it is older than the file that replaced it, whichever arrives first
		}
	}
	var items []client.UploadItem
	err := r.retry(ctx, func() (err error) {
		items, err = r.Client.Reserve(ctx, "", files...)
		return err
	})
	if aboutTheFiles(err) {
		r.fail(err, jobs...)
		return nil
	}
	for n := 0; n < len(items) && err == nil; n++ {
		switch j, item := jobs[n], items[n]; {
		case item.Status == client.StatusUpload && j.there() && offered[j.known.SHA256]:
			r.postpone(j) // until its copy has mended the original
		case item.Status == client.StatusUpload:
			j.upload, offered[j.known.SHA256] = item, true
			err = pass(ctx, toSend, j)
		case item.Status == client.StatusDuplicate:
			if !j.there() {
				j.held.State = client.StateProcessing // as far as is known
			}
			err = pass(ctx, toVerify, j)
		case item.Code == "batch_too_large" && n > 0:
			r.postpone(j)
		default:
			r.fail(item.Err(), j)
		}
	}
	return err
}
