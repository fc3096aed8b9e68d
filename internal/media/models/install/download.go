package install

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"time"

	"albumen/internal/media/models"
)

var (
	// ErrUnreachable means that a file's hub gave no answer, or refused.
	ErrUnreachable = errors.New("it can't be downloaded")
	// ErrAltered means that a file isn't the one that its makers published.
	ErrAltered = errors.New("it isn't the published file, by its SHA-256")

	errRefused = errors.New("the answer was")
	errStalled = errors.New("nothing arrived for too long")
)

const (
	// A mirror may fetch a large file itself before it sends the first byte.
	stallLimit = 5 * time.Minute
	// tries is how many in a row may bring nothing new.
	tries        = 3
	betweenTries = 500 * time.Millisecond
	unfinished   = ".part"
)

// Download puts a file at a path, unless it is there. It goes on where an earlier download stopped, and checks the hash.
// It calls progress with the number of bytes that it has.
func Download(ctx context.Context, file models.File, path string, progress func(int64)) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	part := path + unfinished
	resumed := sizeOf(part) > 0
	if err := fetch(ctx, file, part, progress); err != nil {
		return err
	}
	err := check(file, part)
	if errors.Is(err, ErrAltered) && os.Remove(part) == nil && resumed {
		return Download(ctx, file, path, progress) // a power cut may have spoiled what was there
	}
	if err != nil {
		return err
	}
	if err := os.Rename(part, path); err != nil {
		return fmt.Errorf("keep %s: %w", file.Name, err)
	}
	return nil
}

// fetch asks for the rest of a file until it is whole.
func fetch(ctx context.Context, file models.File, part string, progress func(int64)) error {
	most, fruitless := sizeOf(part), 0
	for sizeOf(part) < file.Size {
		err := cmp.Or(fetchRest(ctx, file, part, progress), io.ErrUnexpectedEOF)
		size := sizeOf(part)
		fruitless++
		if size > most {
			most, fruitless = size, 0
		}
		_, ofDisk := errors.AsType[*fs.PathError](err)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case ofDisk:
			return fmt.Errorf("download %s: %w", file.Name, err)
		case errors.Is(err, errRefused) || errors.Is(err, errStalled) && fruitless > 0 || fruitless == tries:
			return fmt.Errorf("%s: %w from %s: %w", file.Name, ErrUnreachable, Host(file), err)
		case size < file.Size:
			time.Sleep(time.Duration(fruitless) * betweenTries)
		}
	}
	return nil
}

func fetchRest(ctx context.Context, file models.File, part string, progress func(int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stallLimit, func() { cancel(errStalled) })
	defer watchdog.Stop()

	have := sizeOf(part)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return withoutURL(err)
	}
	if have > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer response.Body.Close()
	flags := os.O_CREATE | os.O_WRONLY | os.O_APPEND
	switch status := response.StatusCode; {
	case status == http.StatusOK:
		have, flags = 0, flags|os.O_TRUNC
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		return errors.New(response.Status)
	case status != http.StatusPartialContent:
		return fmt.Errorf("%w %s", errRefused, response.Status)
	}

	target, err := os.OpenFile(part, flags, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.MultiWriter(target, counter(func(bytes int) {
		watchdog.Reset(stallLimit)
		have += int64(bytes)
		progress(have)
	})), io.LimitReader(response.Body, file.Size-have))
	return errors.Join(err, target.Close())
}

// withoutURL leaves out an address, which may be signed or hold a mirror's password.
func withoutURL(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err
	}
	return err
}

// Host returns the host that a file comes from.
func Host(file models.File) string {
	address, err := url.Parse(file.URL)
	if err != nil || address.Host == "" {
		return "HF_ENDPOINT"
	}
	return address.Host
}

type counter func(bytes int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}

func check(file models.File, path string) error {
	source, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("check %s: %w", file.Name, err)
	}
	defer source.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, source); err != nil {
		return fmt.Errorf("check %s: %w", file.Name, err)
	}
	if hex.EncodeToString(hash.Sum(nil)) != file.SHA256 {
		return fmt.Errorf("%s: %w", file.Name, ErrAltered)
	}
	return nil
}

// sizeOf returns zero for a file that doesn't exist.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
