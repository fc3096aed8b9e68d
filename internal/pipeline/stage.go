package pipeline

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/media/meta"
)

// Stages lists everything that is derived from a medium. docs/stages.md says how to add one.
// None is ever removed, since the sum of their versions must never fall.
var Stages = []Stage{
	renditions,
	metadata,
	playback,
	fingerprint,
	{Name: library.SearchStage, Version: search.Version},
	{Name: library.PlaceStage, Version: places.Version},
}

// Stage is one thing that is derived from a medium.
type Stage struct {
	Name    string // is stored with every medium, so it never changes
	Version int    // begins at 1; when it is raised, every medium goes through the stage again
	// OnlyRetriesAt is a version that makes the same as the one before, and so is only for the media on which that had failed.
	OnlyRetriesAt int

	// Applies reports whether a medium needs the stage, and has what the stage works from.
	Applies func(*library.Medium) bool
	// Run is nil for a stage that the library performs whenever it saves a medium.
	Run Run
	// GiveUp is called in place of Run once the server has died of this work too often. Without it, only the failure is recorded.
	GiveUp func(*Worker, context.Context, *library.Medium, *meta.Failure) (Outcome, error)
}

// stands reports whether what the stage has made of a medium is as good as what it would make now.
func (s Stage) stands(record library.StageRecord) bool {
	return record.Version >= s.Version || s.Version == s.OnlyRetriesAt && record.Version == s.Version-1 && record.State == library.Done
}

// Run does a stage's work on one medium, outside any transaction. It must be safe to repeat.
// After an error it runs again, as any event does. It may return outbox.Later, outbox.MoveTo or, for a medium in the trash,
// library.ErrSetAside.
type Run func(*Worker, context.Context, *library.Medium) (Outcome, error)

// Outcome is what came of a run.
type Outcome struct {
	Failure *meta.Failure // nil for success
	Save    library.Step  // if set, it writes the result in the transaction that records the stage, with or without a Failure
}

func isReady(m *library.Medium) bool { return m.State == library.Ready }
