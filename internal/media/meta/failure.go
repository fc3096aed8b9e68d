package meta

import "fmt"

// FailureCode names the cause of a Failure. Codes are stored, and the app translates them, so they never change.
type FailureCode string

// The faults of a file. Trying again won't help.
const (
	Empty     FailureCode = "empty"
	NotMedia  FailureCode = "not_media"
	Truncated FailureCode = "truncated"
	Damaged   FailureCode = "damaged" // or of a kind that no decoder knows
	NoPicture FailureCode = "no_picture"
	NoClip    FailureCode = "no_clip"
	TooLarge  FailureCode = "too_large"
	Crashed   FailureCode = "crashed"
	Altered   FailureCode = "altered" // on its way to the store
)

// The faults of a machine. The same file may succeed later, or elsewhere.
const (
	MissingDecoder FailureCode = "missing_decoder" // a library, one of its codecs, or ffmpeg
	OutOfMemory    FailureCode = "out_of_memory"
	Killed         FailureCode = "killed"
	TooSlow        FailureCode = "too_slow"
	ServerDied     FailureCode = "server_died" // again and again, while it worked on this file
)

// OfMachine reports whether the machine is at fault, and not the file.
func (c FailureCode) OfMachine() bool {
	return c == MissingDecoder || c == OutOfMemory || c == Killed || c == TooSlow || c == ServerDied
}

// Failure says why a file can't be shown or played.
type Failure struct {
	Code     FailureCode `json:"code"`
	Sentence string      `json:"sentence"` // in English, for the user
}

// Failuref returns a failure with a formatted sentence.
func Failuref(code FailureCode, format string, values ...any) *Failure {
	return &Failure{Code: code, Sentence: fmt.Sprintf(format, values...)}
}

func (f *Failure) Error() string { return f.Sentence }

// Warning says why a medium that can be shown may not look as it should. Codes are stored, so they never change.
type Warning string

// The warnings.
const (
	EndsEarly    Warning = "ends_early"     // the last bytes of its picture are missing
	DolbyVision5 Warning = "dolby_vision_5" // only a player for Dolby Vision gets its colours exactly right
)
