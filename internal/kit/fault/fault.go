// Package fault names the errors that a user can act on, and maps them to HTTP once.
package fault

import (
	"errors"
	"fmt"
	"net/http"
	"syscall"
	"time"
)

// Kind is the class of a fault. Its value is the HTTP status.
type Kind int

// The kinds of fault.
const (
	BadRequest   Kind = http.StatusBadRequest
	Invalid      Kind = http.StatusUnprocessableEntity
	Unauthorized Kind = http.StatusUnauthorized
	Forbidden    Kind = http.StatusForbidden
	NotFound     Kind = http.StatusNotFound
	Conflict     Kind = http.StatusConflict
	RateLimited  Kind = http.StatusTooManyRequests
	Unavailable  Kind = http.StatusServiceUnavailable
	NoSpace      Kind = http.StatusInsufficientStorage
)

// Error is safe to show: Code is stable, and Detail says what to do.
type Error struct {
	Kind   Kind
	Code   string
	Detail string
	Wait   time.Duration // until another try can succeed, if that is known
}

func (e *Error) Error() string { return e.Detail }

// New makes a fault whose detail is a formatted sentence.
func New(kind Kind, code, format string, args ...any) *Error {
	return &Error{Kind: kind, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// After returns the fault with how long to wait before trying again.
func (e *Error) After(wait time.Duration) *Error {
	timed := *e
	timed.Wait = wait
	return &timed
}

// Missing answers alike for what doesn't exist and what belongs to someone else.
func Missing(what string) *Error {
	return New(NotFound, "not_found", "There is no such %s.", what)
}

// ErrStorageFull reports that the server, not the user's quota, is out of room.
var ErrStorageFull = New(NoSpace, "storage_full",
	"The server's disk is full. Nothing was lost; ask its admin to free some space, then try again.")

// From returns the fault in err, or nil if err is one to log and hide.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return ErrStorageFull
	}
	return nil
}

// Is reports whether err is a fault of the given kind.
func Is(err error, kind Kind) bool {
	known := From(err)
	return known != nil && known.Kind == kind
}

// While adds to an error what was being done, for the log. Defer it with a function's error result.
// A fault stays as it is, since it is already a whole sentence for the user.
func While(err *error, doing string, args ...any) {
	if _, isFault := errors.AsType[*Error](*err); *err != nil && !isFault {
		*err = fmt.Errorf("%s: %w", fmt.Sprintf(doing, args...), *err)
	}
}
