package backup

import (
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/store/blob"
)

// place is where an object is, or is to go.
type place struct {
	store blob.Store
	key   string
}

// copyTo copies the object. If the source lacks the wanted content, the target stays as it was and blob.IsLost is true of the error.
func (p place) copyTo(ctx context.Context, to place, want blob.Content) (size int64, err error) {
	return copyObject(ctx, p.store, p.key, to, want)
}

func copyObject(ctx context.Context, from blob.Source, key string, to place, want blob.Content) (size int64, err error) {
	// A store's own client can't send a stream twice, and one dropped connection shouldn't end a copy of hours.
	const tries = 3
	for try := 1; ; try++ {
		size, err = blob.Copy(ctx, from, key, to.store, to.key, want)
		if err == nil || blob.IsLost(err) || fault.From(err) != nil || try == tries {
			return size, err
		}
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-time.After(time.Duration(try*try) * 250 * time.Millisecond):
		}
	}
}

// copyAndCheck is copyTo, and then reads the copy back.
func (p place) copyAndCheck(ctx context.Context, to place, want blob.Content) error {
	if _, err := p.copyTo(ctx, to, want); err != nil {
		return err
	}
	return to.readBack(ctx, want)
}

func (p place) readBack(ctx context.Context, want blob.Content) error {
	err := blob.Check(ctx, p.store, p.key, want, false)
	if blob.IsLost(err) {
		// The cause isn't wrapped, so that it isn't taken for a loss at the source, after which a copy would go on.
		return fmt.Errorf("the store didn't keep what was written to %s: %s", p.key, err.Error())
	}
	return err
}

// pack stores a file compressed, and reads it back.
func (p place) pack(ctx context.Context, path string) (content blob.Content, err error) {
	plain, err := os.Open(path)
	if err != nil {
		return content, err
	}
	defer plain.Close()
	// A store must be told the size first.
	packed, err := os.Create(path + ".gz")
	if err != nil {
		return content, err
	}
	defer packed.Close()
	hash := sha256.New()
	packer, _ := gzip.NewWriterLevel(io.MultiWriter(packed, hash), gzip.BestSpeed) // the level is valid
	if _, err := io.Copy(packer, blob.Interruptible(ctx, plain)); err != nil {
		return content, err
	}
	if err := packer.Close(); err != nil {
		return content, err
	}
	content.Size, err = packed.Seek(0, io.SeekCurrent)
	if err != nil {
		return content, err
	}
	content.SHA256 = hex.EncodeToString(hash.Sum(nil))
	if err := blob.Write(ctx, p.store, p.key, io.NewSectionReader(packed, 0, content.Size), content.Size); err != nil {
		return content, fmt.Errorf("write %s: %w", p.key, err)
	}
	return content, p.readBack(ctx, content)
}

// unpack hands what pack stored to read, which must read it to its end.
func (p place) unpack(ctx context.Context, want blob.Content, read func(io.Reader) error) error {
	packed, err := blob.OpenChecked(ctx, p.store, p.key, want)
	if err != nil {
		return fmt.Errorf("%s: %w", p.key, err)
	}
	defer packed.Close()
	plain, err := gzip.NewReader(blob.Interruptible(ctx, packed))
	if err == nil {
		err = read(plain)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.key, err)
	}
	return nil
}

func writeFile(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
