package blob

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall"
)

// File systems report a bad file in many ways (EIO, EBADMSG, EUCLEAN and more), so this lists the errors that are not the
// file's fault: the process is short of something, or the whole mount is out of reach.
var notTheFilesFault = []syscall.Errno{
	syscall.ENOENT, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.ENOBUFS, syscall.EINTR, syscall.EAGAIN,
	syscall.ENODEV, syscall.ENXIO, syscall.ESTALE, syscall.ENOTCONN, syscall.ETIMEDOUT, syscall.EHOSTDOWN, syscall.EHOSTUNREACH,
	syscall.ENETDOWN, syscall.ENETUNREACH, syscall.ECONNABORTED, syscall.ECONNREFUSED, syscall.ECONNRESET,
}

// Unreadable turns what is wrong with one file into ErrDamaged, so that it doesn't hold up the others.
func Unreadable(err error) error {
	if ofFile, ok := errors.AsType[*fs.PathError](err); ok {
		if errno, ok := errors.AsType[syscall.Errno](ofFile); ok && !slices.Contains(notTheFilesFault, errno) {
			return fmt.Errorf("%w: %w", ErrDamaged, err)
		}
	}
	return err
}

// Measure is Store.Size, and fails with ErrDamaged if the object is unreadable.
func Measure(ctx context.Context, store Source, key string) (int64, error) {
	size, err := store.Size(ctx, key)
	return size, Unreadable(err)
}
