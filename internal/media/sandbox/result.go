// Package sandbox turns a photo or a video into its metadata and renditions, in child processes that are limited in
// memory and time. It knows no database and no store.
package sandbox

import (
	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
)

// Result is what came of one file.
type Result struct {
	decode.Renditions
	Metadata meta.Metadata
	Failure  *meta.Failure // if there are no renditions

	abilities *Abilities
}
