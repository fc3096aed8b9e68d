package mark

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/store/blob"
)

const awayCode = "store_away"

// The ways in which a store is away. Anyone may see these words, so they name no folder and no bucket.
var (
	ErrAbsent = fault.New(fault.Unavailable, awayCode,
		"The server's store of photos is missing: its disk isn't mounted, or its bucket is empty or the wrong one.")
	ErrForeign = fault.New(fault.Unavailable, awayCode,
		"The server's store of photos belongs to another database: its own was lost, or the disk or bucket is the wrong one.")
	ErrOutdated = fault.New(fault.Unavailable, awayCode,
		"The server's store of photos is an older copy: the disk with the current one isn't mounted.")
	ErrUnreadable = fault.New(fault.Unavailable, awayCode,
		"The server can't reach or read its store of photos.")
)

// Advice says what an operator can do about a store that isn't the database's.
const Advice = "Mount the disk, correct the settings, or restore the database that belongs to the files. " +
	"If what is missing is lost for good, `storage-batch accept-store` goes on without it"

// IsAway reports whether an error says that the store isn't in place.
func IsAway(err error) bool {
	known := fault.From(err)
	return known != nil && known.Code == awayCode
}

// refuse returns a fault with details that only the operator is shown.
func (k Keeper) refuse(why *fault.Error, format string, args ...any) error {
	return fmt.Errorf("%w In %s, %s. %s", why, k.Place, fmt.Sprintf(format, args...), Advice)
}

// unreadable reports that the mark can't be read. It keeps only the text of the cause, so that nobody mistakes the error
// for the loss of one file.
func (k Keeper) unreadable(ctx context.Context, cause error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(cause, blob.ErrNoBucket):
		return k.refuse(ErrAbsent, "nothing is stored, as there is no such bucket")
	default:
		return fmt.Errorf("%w In %s: %s", ErrUnreadable, k.Place, cause.Error())
	}
}
