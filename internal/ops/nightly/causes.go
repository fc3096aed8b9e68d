package nightly

import (
	"errors"
	"io/fs"
	"syscall"

	"albumen/internal/kit/fault"
	"albumen/internal/ops/backup"
)

// ErrOwnPlace is part of the refusal of a place that would be lost together with the installation.
var ErrOwnPlace = errors.New("it would be no backup")

// explain gives the failure of a backup a code, for which the app has words. The detail is the error's own text: only admins see it.
func explain(err error) *fault.Error {
	switch {
	case errors.Is(err, ErrOwnPlace):
		return fault.New(fault.Invalid, "backup_place_own", "%v", err)
	case errors.Is(err, backup.ErrLooksUnmounted):
		return fault.New(fault.Conflict, "backup_place_away", "%v", err)
	case errors.Is(err, backup.ErrPassphrase):
		return fault.New(fault.Conflict, "backup_passphrase", "%v", err)
	case errors.Is(err, backup.ErrForeign):
		return fault.New(fault.Conflict, "backup_place_foreign", "%v", err)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fault.New(fault.Invalid, "backup_place_denied", "%v", err)
	case fault.From(err) != nil:
		return fault.From(err)
	default:
		return fault.New(fault.Invalid, "backup_place_unusable", "%v", err)
	}
}

func failedTest(err error) *fault.Error {
	return fault.New(fault.Conflict, "backup_test_failed", "%v", err)
}

func failedPruning(err error) *fault.Error {
	return fault.New(fault.Conflict, "backup_pruning_failed", "%v", err)
}

const commandFailed = "backup_command_failed"

func failedCommand(err error) *fault.Error {
	return fault.New(fault.Conflict, commandFailed, "%v", err)
}
