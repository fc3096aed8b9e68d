package library

import (
	"errors"
	"maps"
	"slices"

	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/media/meta"
)

// The stages that the library knows by name, because the medium's own columns hold what they make. Package pipeline lists all.
const (
	MetadataStage   = "metadata"
	RenditionsStage = "renditions"
	PlaybackStage   = "playback"
	SearchStage     = "search"
	PlaceStage      = "place"
)

// StageState is how far a stage has come with one medium.
type StageState string

// The states of a stage.
const (
	Due     StageState = ""        // it has never run, or must run again, and isn't queued yet
	Waiting StageState = "waiting" // an event for it is in the outbox
	Blocked StageState = "blocked" // the machine failed, so it runs again when the machine changes
	Refused StageState = "refused" // the file failed, which is final for this version
	Aside   StageState = "aside"   // it runs again when the medium leaves the trash, or its lost original is mended
	Done    StageState = "done"
)

// statesByUrgency is the order in which a stage's state speaks for the whole medium.
var statesByUrgency = []StageState{Waiting, Blocked, Refused, Aside, Done}

// ErrSetAside is the error by which a stage says that it can't or needn't go on for now. Its state becomes Aside.
var ErrSetAside = errors.New("the medium is set aside")

// StageRecord is what a medium remembers of one stage. The zero value is a stage that has never run.
type StageRecord struct {
	Version int              `json:"version"` // that ran last
	State   StageState       `json:"state"`
	Code    meta.FailureCode `json:"code,omitempty"`
	Cause   string           `json:"cause,omitempty"` // the failure in English

	Machines []string `json:"machines,omitempty"` // one for each time that it was blocked
	FailedAt int64    `json:"failedAt,omitempty"`
}

// Failed reports whether the last run ended in a failure, and no other is on its way.
func (r StageRecord) Failed() bool { return r.State == Blocked || r.State == Refused }

// Stage returns the medium's record of a stage. Where none is written, the other columns tell:
// releases before schema 7 made version 1 of everything, and recorded nothing.
func (m *Medium) Stage(name string) StageRecord {
	if record, written := m.stages.V[name]; written {
		return record
	}
	switch {
	case name == RenditionsStage && m.State == Processing, name == PlaybackStage && m.Playback == PlayPending:
		return StageRecord{State: Waiting}
	case name == SearchStage, name == PlaceStage,
		name == RenditionsStage && m.State == Ready, name == MetadataStage && m.State == Ready,
		name == PlaybackStage && m.Playback == meta.PlayCopy:
		return StageRecord{Version: 1, State: Done}
	default:
		return StageRecord{}
	}
}

// SetStage replaces a record. It is stored with the medium.
func (m *Medium) SetStage(name string, record StageRecord) {
	// The medium as it was before the change shares the old map.
	records := map[string]StageRecord{}
	maps.Copy(records, m.stages.V)
	records[name] = record
	m.stages.V = records
}

// SetStageState changes a record's state, and keeps what it says of the last run.
func (m *Medium) SetStageState(name string, state StageState) {
	record := m.Stage(name)
	record.State = state
	m.SetStage(name, record)
}

// DropStage removes the record of a stage that doesn't apply to the medium.
func (m *Medium) DropStage(name string) {
	if _, written := m.stages.V[name]; written {
		m.stages.V = maps.Clone(m.stages.V)
		delete(m.stages.V, name)
	}
}

// forgetStages makes the stages that are in any of the states count as never run.
func (m *Medium) forgetStages(states ...StageState) {
	for name, record := range m.stages.V {
		if slices.Contains(states, record.State) {
			m.SetStage(name, StageRecord{})
			m.edition = 0
		}
	}
}

// FailureCode names the cause that Failure puts in words. It is empty for a failure from before schema 7, until that was tried again.
func (m *Medium) FailureCode() meta.FailureCode {
	switch {
	case m.Failure == "":
		return ""
	case m.State == Corrupt:
		return meta.Altered
	case m.State == Failed:
		return m.Stage(RenditionsStage).Code
	default:
		return m.Stage(PlaybackStage).Code
	}
}

// indexStages are those that save itself performs, with their versions.
var indexStages = map[string]int{SearchStage: search.Version, PlaceStage: places.Version}

// indexedOtherwise reports whether another version wrote the medium's search terms or its place.
func (m *Medium) indexedOtherwise() bool {
	return m.Stage(SearchStage).Version != search.Version || m.Stage(PlaceStage).Version != places.Version
}

// noteStages records what follows for the stages from a change that is about to be saved.
func (c change) noteStages() {
	m := c.after
	if was := c.before; was != nil {
		if m.Edits != was.Edits {
			m.noteCrop()
			m.SetStageState(RenditionsStage, Waiting)
		}
		if m.Playback == PlayPending && was.Playback != PlayPending {
			m.SetStageState(PlaybackStage, Waiting)
		}
		if m.TrashedAt == nil && was.TrashedAt != nil {
			m.forgetStages(Aside)
		}
	}
	for name, version := range indexStages {
		written := m.stages.V[name].Version
		if written > version {
			m.edition = 0 // during a rolling upgrade, a newer server must index it again
		}
		if written != version {
			m.SetStage(name, StageRecord{Version: version, State: Done})
		}
	}
	c.noteRecognition()
	m.stagesState = m.mostUrgentState()
}

func (m *Medium) mostUrgentState() StageState {
	if m.State == Corrupt {
		return Done
	}
	states := []StageState{m.Stage(RenditionsStage).State, m.Stage(PlaybackStage).State}
	for _, record := range m.stages.V {
		states = append(states, record.State)
	}
	for _, state := range statesByUrgency {
		if slices.Contains(states, state) {
			return state
		}
	}
	return Done
}
