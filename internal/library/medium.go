package library

import (
	"strings"
	"time"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// The states of a medium.
const (
	Processing = "processing"
	Ready      = "ready"
	Failed     = "failed"  // the right bytes, which can't be decoded
	Corrupt    = "corrupt" // other bytes than were declared
)

// PlayPending is a medium whose playable copy isn't made yet. After that it is meta.PlayCopy.
const PlayPending meta.Playback = "pending"

// Summary is what a list shows of a medium.
type Summary struct {
	ID, UserID, Name string
	Kind, State      string
	Width, Height    int
	DurationMS       int64
	Placeholder      []byte
	Version          int   // of the renditions; 0 while there are none
	TakenLocal       int64 // microseconds on the wall clock, as if it were UTC
	TakenPrecision   meta.Precision
	Favourite        bool
	Playback         meta.Playback
	MIME             string
	ClipID           string // of a Live Photo's still
	Whereabouts      Whereabouts
	crop             cropState

	StackSize int // how many media it stands for, in a list that was read with its stacks closed

	Grant Grant // of the caller that it was read for; it allows nothing if there was none
}

// SummaryColumns are the columns of `media m` that Fields scans.
const SummaryColumns = "m.id, m.user_id, m.name, m.kind, m.state, m.width, m.height, m.duration_ms, m.placeholder, m.version, " +
	"m.taken_local, m.taken_precision, m.favourite, m.playback, m.mime, m.clip_id, m.whereabouts, m.crop_state"

// Fields are where a row of SummaryColumns goes.
func (s *Summary) Fields() []any {
	return []any{
		&s.ID, &s.UserID, &s.Name, &s.Kind, &s.State, &s.Width, &s.Height, &s.DurationMS, &s.Placeholder, &s.Version,
		&s.TakenLocal, (*int)(&s.TakenPrecision), &s.Favourite, (*string)(&s.Playback), &s.MIME, &s.ClipID, (*string)(&s.Whereabouts),
		(*int)(&s.crop),
	}
}

// Keys names the medium's objects.
func (s *Summary) Keys() blob.Keys { return blob.Keys{UserID: s.UserID, MediaID: s.ID} }

// Taken is the wall-clock time of capture, held as if in UTC.
func (s *Summary) Taken() time.Time { return time.UnixMicro(s.TakenLocal).UTC() }

// Medium is a photo or a video, in full.
type Medium struct {
	Summary
	Evidence
	StillID     string // of a Live Photo's clip
	StackID     *string
	clutter     clutter
	StackChoice StackChoice
	Size        int64
	SHA256      string
	Essence     string // a digest of the original without its tags
	ReplacedBy  string // the medium that is the same file with newer tags
	modifiedAt  int64  // of the uploaded file
	edits.Edits
	Orientation   int  // of the original, as EXIF counts; 0 if it has none
	UTCOffset     *int // minutes
	TakenTrust    trust
	InAccountZone bool // only the instant is known, so the wall clock follows the account's time zone
	Lat, Lon      *float64
	Make, Model   string
	Codecs        string // as in meta.Metadata
	Exposure      db.JSON[meta.Exposure]
	Caption       string
	Keywords      db.JSON[[]string]
	Hierarchy     db.JSON[[]string] // keywords with their parents, such as "Places|France|Paris"
	Title, Label  string
	Rating        int // 1 to 5 stars, or meta.Rejected
	Edited        edited
	Archived      bool
	Failure       string
	Warning       meta.Warning
	UploadedAt    int64
	TrashedAt     *int64

	stages      db.JSON[map[string]StageRecord] // by name
	stagesState StageState                      // the most urgent of their states, by which an index finds the medium
	edition     int                             // the Library's, when it last queued the medium's due stages
	recognised  recognised                      // which stages of recognition it has had, by which another index finds it
	lines       []Line                          // of the text in its picture

	uprightWidth, uprightHeight int // of a cropped photo's original

	AlbumIDs  []string
	Additions map[string]Addition `json:"-"` // by album
	loans     map[string]loan
}

const mediumColumns = SummaryColumns + ", m.still_id, m.content_id, m.burst_id, m.shot_at, m.camera_serial, " +
	"m.stack_id, m.stack_choice, m.clutter, m.size, m.sha256, m.utc_offset, m.taken_trust, " +
	"m.rotation, m.framing, m.upright_width, m.upright_height, " +
	"m.in_account_zone, m.lat, m.lon, m.make, m.model, m.exposure, m.caption, m.keywords, m.edited, m.archived, m.failure, " +
	"m.title, m.label, m.rating, m.hierarchy, m.essence, m.modified_at, m.replaced_by, m.orientation, m.warning, " +
	"m.uploaded_at, m.trashed_at, m.codecs, m.stages, m.stages_state, m.stages_edition, m.recognised"

var mediumColumnNames = strings.Split(strings.ReplaceAll(mediumColumns, "m.", ""), ", ")

func (m *Medium) fields() []any {
	return append(m.Fields(), &m.StillID, &m.ContentID, &m.BurstID, &m.ShotAt, &m.Serial,
		&m.StackID, (*string)(&m.StackChoice), (*int)(&m.clutter), &m.Size, &m.SHA256, &m.UTCOffset, &m.TakenTrust,
		&m.Rotation, m.framingColumn(), &m.uprightWidth, &m.uprightHeight,
		&m.InAccountZone, &m.Lat, &m.Lon, &m.Make, &m.Model, &m.Exposure, &m.Caption, &m.Keywords, &m.Edited, &m.Archived, &m.Failure,
		&m.Title, &m.Label, &m.Rating, &m.Hierarchy, &m.Essence, &m.modifiedAt, &m.ReplacedBy, &m.Orientation, (*string)(&m.Warning),
		&m.UploadedAt, &m.TrashedAt, &m.Codecs, &m.stages, (*string)(&m.stagesState), &m.edition, (*int64)(&m.recognised))
}

// Load reads the media that exist among ids, in no set order. It checks no access.
func Load(conn db.Conn, ids []string) ([]Medium, error) { return load(conn, ids, "") }

func load(conn db.Conn, ids []string, locking string) ([]Medium, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	media, err := db.All(conn, (*Medium).fields, "SELECT "+mediumColumns+" FROM media m WHERE m.id IN (?)"+locking, ids)
	if err != nil {
		return nil, err
	}
	if err := loadLines(conn, media, locking); err != nil {
		return nil, err
	}
	if err := loadAlbums(conn, media, locking); err != nil {
		return nil, err
	}
	return media, loadLoans(conn, media, locking)
}
