package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"

	"albumen/internal/cli/client"
)

func (r *run) send(ctx context.Context, from <-chan *job, to chan<- *job) error {
	for j := range from {
		err := r.sendFile(ctx, j)
		j.upload.Parts = nil
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			if err := pass(ctx, to, j); err != nil {
				return err
			}
		case client.Transient(err):
			// One file that a proxy cuts off mustn't keep back the rest. Its parts stay, for the next run.
			if _, unreachable := r.Client.Check(ctx, j.known.SHA256); unreachable != nil {
				return err
			}
			r.fail(err, j)
		default:
			_ = r.Client.CancelUpload(ctx, j.upload.UploadID) // if this fails, the upload expires by itself
			r.startOver(err, j)
		}
	}
	return nil
}

func (r *run) sendFile(ctx context.Context, j *job) error {
	content := &partReader{run: r, job: j}
	defer content.close()
	for parts, refreshed := j.upload.Parts, false; len(parts) > 0; {
		err := r.retry(ctx, func() error { return content.put(ctx, parts[0]) })
		switch status := client.StatusOf(err); {
		case err == nil:
			parts, refreshed = parts[1:], false
		case status == http.StatusPreconditionFailed: // the store has the whole file
			return nil
		case status == http.StatusForbidden && !refreshed: // the URL has expired
			refreshed = true
			err = r.retry(ctx, func() (err error) {
				parts, err = r.Client.MissingParts(ctx, j.upload.UploadID)
				return err
			})
			if err != nil {
				return err
			}
		case status == http.StatusRequestEntityTooLarge:
			return fmt.Errorf("%w; a proxy in front of the server must allow bodies of %d MiB", err, parts[0].Size>>20+1)
		default:
			return err
		}
	}
	return nil
}

// partReader reads one file's parts. A file in a ZIP can't seek, so it stays open from each part to the next.
type partReader struct {
	run     *run
	job     *job
	content io.ReadCloser
	offset  int64
}

func (p *partReader) close() {
	if p.content != nil {
		_ = p.content.Close() // only read
	}
	p.content, p.offset = nil, 0
}

func (p *partReader) seek(offset int64) (err error) {
	if offset < p.offset {
		p.close()
	}
	if p.content == nil {
		p.content, err = p.job.Open()
		if err != nil {
			p.content = nil
			return err
		}
	}
	if seeker, ok := p.content.(io.Seeker); ok {
		_, err = seeker.Seek(offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, p.content, offset-p.offset)
	}
	p.offset = offset
	return err
}

func (p *partReader) put(ctx context.Context, part client.Part) error {
	if err := p.seek(part.Offset); err != nil {
		return err
	}
	body := &partBody{from: p, end: part.Offset + part.Size}
	err := p.run.Client.PutPartFrom(ctx, part, body)
	if unreadable := body.detach(); unreadable != nil {
		return unreadable // the fault is the file's, and not the network's
	}
	return err
}

// partBody is one request's view of the file. The transport may go on reading it after the request has returned.
type partBody struct {
	mu   sync.Mutex
	from *partReader
	end  int64
	err  error
}

func (b *partBody) Read(buffer []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.from
	if p == nil || p.offset == b.end {
		return 0, io.EOF
	}
	n, err := p.content.Read(buffer[:min(int64(len(buffer)), b.end-p.offset)])
	p.offset += int64(n)
	p.run.advance(p.job, p.offset)
	if errors.Is(err, io.EOF) && p.offset < b.end {
		err = errChanged
	}
	if !errors.Is(err, io.EOF) {
		b.err = err
	}
	return n, err
}

func (b *partBody) detach() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.from = nil
	return b.err
}

// complete has the server turn sent files into media.
func (r *run) complete(ctx context.Context, from <-chan *job, to chan<- *job) error {
	return inBatches(ctx, from, 64, func(batch []*job) error {
		ids := make([]string, len(batch))
		for n, j := range batch {
			ids[n] = j.upload.UploadID
		}
		var items []client.UploadItem
		err := r.retry(ctx, func() (err error) {
			items, err = r.Client.Complete(ctx, ids...)
			return err
		})
		for n := 0; n < len(items) && err == nil; n++ {
			j := batch[n]
			if items[n].Err() != nil {
				r.startOver(items[n].Err(), j)
			} else {
				j.sent, j.held.State = true, client.StateProcessing
				err = pass(ctx, to, j)
			}
		}
		return err
	})
}
