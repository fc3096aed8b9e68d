// Package sandbox turns a photo or a video into its metadata and renditions, in child processes that are confined, and
// limited in memory and time. It knows no database and no store.
package sandbox

import (
	"slices"

	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
	"albumen/internal/media/recognition"
)

// Result is what came of one file.
type Result struct {
	decode.Renditions
	Metadata meta.Metadata
	Failure  *meta.Failure // if there are no renditions

	abilities  *Abilities
	recognised recognition.Result
}

func (r Result) failedWith(codes ...meta.FailureCode) bool {
	return r.Failure != nil && slices.Contains(codes, r.Failure.Code)
}

// mayBeStarved is generous, since a decoder that runs out of memory may also crash, blame the file, or fail to load.
func (r Result) mayBeStarved() bool {
	return r.Starved || r.failedWith(meta.OutOfMemory, meta.Crashed, meta.Killed, meta.Damaged, meta.MissingDecoder)
}
