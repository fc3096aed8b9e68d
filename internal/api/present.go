package api

import (
	"cmp"
	"context"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/edits"
	"albumen/internal/media/gazetteer"
	"albumen/internal/media/meta"
	"albumen/internal/share"
	"albumen/internal/share/download"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// MediumSummary is a photo or a video in a list.
type MediumSummary struct {
	ID              string              `json:"id"`
	OwnerID         string              `json:"ownerId"`
	Name            string              `json:"name"`
	Kind            string              `json:"kind" enum:"photo,video"`
	State           string              `json:"state" enum:"processing,ready,failed,corrupt"`
	Width           int                 `json:"width" doc:"As displayed; 0 while unknown"`
	Height          int                 `json:"height"`
	TileURL         *string             `json:"tileUrl" doc:"Null unless ready"`
	Placeholder     []byte              `json:"placeholder,omitempty" doc:"A ThumbHash"`
	TakenLocal      string              `json:"takenLocal" example:"2024-04-14T02:20:31" doc:"Wall-clock time of capture"`
	TakenPrecision  string              `json:"takenPrecision,omitempty" enum:"day,month,year" doc:"If no more is known"`
	Favourite       bool                `json:"favourite"`
	DurationSeconds float64             `json:"durationSeconds,omitempty"`
	Live            bool                `json:"live,omitempty" doc:"A photo with a clip, at playbackUrl"`
	Whereabouts     library.Whereabouts `json:"whereabouts,omitempty" enum:"folder,missing" doc:"For its owner, if it isn't in the store"`
	Animated        bool                `json:"animated,omitempty" doc:"A photo whose playbackUrl moves in an img element"`
	StackSize       int                 `json:"stackSize,omitempty" doc:"With stacked=true: how many of the list's media it stands for"`
}

// Medium is a photo or a video in full.
type Medium struct {
	MediumSummary
	Size         int64            `json:"size"`
	SHA256       string           `json:"sha256" doc:"Empty for whoever isn't shown its position"`
	MIME         string           `json:"mime" doc:"From the content; empty while unknown"`
	OriginalURL  string           `json:"originalUrl,omitempty" doc:"Of a cropped photo, only for its owner"`
	PreviewURL   *string          `json:"previewUrl"`
	PlaybackURL  string           `json:"playbackUrl,omitempty" doc:"Once there is a file that browsers play"`
	OriginalType string           `json:"originalType,omitempty" doc:"A browser whose canPlayType accepts this can play originalUrl"`
	UTCOffset    *string          `json:"utcOffset" example:"+05:45"`
	TakenGuessed bool             `json:"takenGuessed,omitempty" doc:"It is from the name, the folder, the last save or the upload"`
	Lat          *float64         `json:"lat"`
	Lon          *float64         `json:"lon"`
	Place        *gazetteer.Place `json:"place,omitempty" doc:"The city at or near that position"`
	Make         string           `json:"make,omitempty"`
	Model        string           `json:"model,omitempty"`
	Exposure     meta.Exposure    `json:"exposure"`
	Caption      string           `json:"caption"`
	Keywords     []string         `json:"keywords"`
	People       []meta.FaceTag   `json:"people,omitempty" doc:"For its owner: who is in it, as a sidecar states it"`
	Archived     bool             `json:"archived"`
	Rotation     int              `json:"rotation" doc:"The user's clockwise turn, which the renditions include"`
	Orientation  int              `json:"orientation,omitempty" doc:"How a photo's stored pixels are shown, as EXIF counts, with that turn"`
	Edits        edits.Edits      `json:"edits,omitzero" doc:"That turn, and the flip, angle and crop, which they include too"`
	UploadedAt   time.Time        `json:"uploadedAt"`
	TrashedAt    *time.Time       `json:"trashedAt,omitempty"`
	Failure      string           `json:"failure,omitempty" doc:"Why it can't be shown or played"`
	FailureCode  meta.FailureCode `json:"failureCode,omitempty" doc:"The same as a code, such as truncated. More may be added"`
	Warning      meta.Warning     `json:"warning,omitempty" doc:"Why it may look wrong: ends_early or dolby_vision_5. More may be added"`
	AlbumIDs     []string         `json:"albumIds"`
	ClipID       string           `json:"clipId,omitempty" doc:"The clip of a Live Photo, which has an original of its own"`
	ClipSize     int64            `json:"clipSize,omitempty"`

	Title     string   `json:"title,omitempty"`
	Rating    int      `json:"rating,omitempty" doc:"1 to 5 stars, or -1 for rejected. For its owner, as is the label"`
	Label     string   `json:"label,omitempty"`
	Hierarchy []string `json:"hierarchy,omitempty" doc:"Keywords with their parents, as Places|France|Paris"`

	OwnerName     string `json:"ownerName,omitempty" doc:"Of someone else's medium, unless it is seen through a link"`
	CanEdit       bool   `json:"canEdit,omitempty" doc:"The caller may change its caption, date, place, keywords, turn and crop"`
	CanAddToAlbum bool   `json:"canAddToAlbum,omitempty" doc:"The caller may put it into an album of their own"`

	AddedBy []library.AddedBy `json:"addedBy,omitempty" doc:"For each of albumIds, unless it is seen through a link"`

	EarlierFiles []library.EarlierFile `json:"earlierFiles,omitempty" doc:"The same picture as it was uploaded with older tags"`
	Stack        library.Placement     `json:"stack,omitzero" doc:"Only for its owner"`
	Recognised   library.Recognised    `json:"recognised,omitzero" doc:"Only for its owner"`

	DistinctMarks []string `json:"distinctMarks,omitempty" doc:"For its owner, who has said that media which share one aren't duplicates"`
}

// Cover is the picture that stands for a group of media.
type Cover struct {
	_           struct{} `nullable:"true"`
	MediaID     string   `json:"mediaId"`
	TileURL     string   `json:"tileUrl"`
	Placeholder []byte   `json:"placeholder,omitempty"`
}

// presenter writes media out for one viewer, with the URLs that their library.Grant allows.
// It keeps the first error in signing, to be checked once at the end.
type presenter struct {
	ctx       context.Context
	signer    blob.Signer
	viewer    blob.Viewer
	visit     *share.Visit // nil unless the viewer came through a link
	shares    *share.Shares
	downloads *download.Downloads
	err       error
}

func (s *Server) presenter(ctx context.Context, r request) *presenter {
	viewer := blob.Viewer{UserID: r.UserID}
	if s.Config.BindURLsToIP {
		viewer.IP = r.Address
	}
	return &presenter{ctx: ctx, signer: s.Signer, shares: s.Shares, downloads: s.Downloads, viewer: viewer}
}

// present answers with what a feature read, unless reading it failed.
func present[From, To any](p *presenter, value From, err error, convert func(*From) To) (*body[To], error) {
	if err != nil {
		return nil, err
	}
	converted := convert(&value)
	return answer(converted, p.err)
}

func itemsOf[From, To any](convert func(*From) To) func(*[]From) Items[To] {
	return func(from *[]From) Items[To] {
		items := make([]To, len(*from))
		for i := range items {
			items[i] = convert(&(*from)[i])
		}
		return Items[To]{items}
	}
}

func pageOf[From, To any](convert func(*From) To) func(*library.Page[From]) library.Page[To] {
	return func(page *library.Page[From]) library.Page[To] {
		return library.Page[To]{Items: itemsOf(convert)(&page.Items).Items, NextCursor: page.NextCursor}
	}
}

func (p *presenter) sign(object blob.Download) (url string) {
	if p.err == nil {
		url, p.err = p.signer.SignGet(p.ctx, p.viewer, object)
	}
	return url
}

func (p *presenter) rendition(m *library.Summary, key string) *string {
	if m.State != library.Ready || !m.Grant.Picture {
		return nil
	}
	return new(p.sign(blob.Download{Key: key, ContentType: "image/jpeg", Version: m.Version}))
}

// original is the only place that hands out a URL of an original. It is empty if the viewer is offered none.
func (p *presenter) original(m *library.Medium, use library.Use) string {
	switch m.Delivery(use) {
	case library.FromStore:
		if m.InPlace() {
			return p.downloads.InPlaceURL(p.viewer, m, use)
		}
		original := blob.Download{Key: m.Keys().Original(), ContentType: cmp.Or(m.MIME, "application/octet-stream")}
		if use == library.ToSave {
			original.FileName = m.Name
		}
		return p.sign(original)
	case library.Blanked:
		if p.visit == nil {
			return p.shares.MembersFileURL(p.viewer.UserID, m.ID, use, p.viewer.IP)
		}
		return p.shares.FileURL(*p.visit, m.ID, use, p.viewer.IP)
	default:
		return ""
	}
}

func (p *presenter) playback(m *library.Medium) string {
	if !m.Grant.Picture {
		return ""
	}
	switch m.Playback {
	case meta.PlayOriginal:
		return p.original(m, library.ToPlay)
	case meta.PlayCopy:
		return p.sign(blob.Download{Key: m.Keys().Playback(), ContentType: "video/mp4", Version: m.Version})
	default:
		return ""
	}
}

func (p *presenter) summary(m *library.Summary) MediumSummary {
	photo := m.Kind == meta.Photo
	var whereabouts library.Whereabouts
	if m.Grant.Marks {
		whereabouts = m.Whereabouts
	}
	return MediumSummary{
		ID: m.ID, OwnerID: m.UserID, Name: m.Name, Kind: m.Kind, State: m.State, Width: m.Width, Height: m.Height,
		TileURL: p.rendition(m, m.Keys().Tile()), Placeholder: m.Placeholder,
		TakenLocal: m.Taken().Format(library.LocalLayout), TakenPrecision: m.Precision(),
		Favourite: m.Favourite, Whereabouts: whereabouts, StackSize: m.StackSize,
		DurationSeconds: float64(m.DurationMS) / 1000,
		Live:            photo && (m.ClipID != "" || m.Playback == meta.PlayCopy),
		Animated:        photo && m.ClipID == "" && m.Playback == meta.PlayOriginal && m.Grant.Play,
	}
}

func (p *presenter) medium(m *library.Full) Medium {
	out := Medium{
		MediumSummary: p.summary(&m.Summary), Size: m.Size, SHA256: m.SHA256, MIME: m.MIME,
		PreviewURL: p.rendition(&m.Summary, m.Keys().Preview()), PlaybackURL: p.playback(&m.Medium),
		UTCOffset: m.Offset(), Lat: m.Lat, Lon: m.Lon, Place: m.Place(), Make: m.Make, Model: m.Model, Exposure: m.Exposure.V,
		Caption: m.Caption, Keywords: append([]string{}, m.Keywords.V...), Archived: m.Archived, Rotation: m.Rotation,
		Edits: m.Edits, UploadedAt: db.Time(m.UploadedAt), Failure: m.Failure, FailureCode: m.FailureCode(), Warning: m.Warning,
		AlbumIDs: append([]string{}, m.AlbumIDs...), ClipID: m.ClipID, Stack: m.Placement(), Recognised: m.Recognised(),
		Title: m.Title, Rating: m.Rating, Label: m.Label, Hierarchy: m.Hierarchy.V, EarlierFiles: m.Earlier, People: m.People,
		Orientation: m.ShownOrientation(), TakenGuessed: m.Grant.Picture && m.DateGuessed(), DistinctMarks: m.DistinctMarks,
		AddedBy: m.AddedBy, OwnerName: m.OwnerName, CanEdit: m.Grant.Edit, CanAddToAlbum: m.Grant.Collect,
	}
	if m.Clip != nil {
		out.PlaybackURL, out.ClipSize = p.playback(m.Clip), m.Clip.Size
	}
	if m.TrashedAt != nil && m.State != library.Corrupt && m.Whereabouts != library.Missing {
		out.TrashedAt = new(db.Time(*m.TrashedAt))
	}
	out.OriginalURL = p.original(&m.Medium, library.ToSave)
	if out.OriginalURL != "" {
		out.OriginalType = m.OriginalType()
	}
	return out
}

func (p *presenter) cover(m *library.Summary) *Cover {
	if m == nil || m.State != library.Ready || !m.Grant.Picture {
		return nil
	}
	return &Cover{MediaID: m.ID, TileURL: *p.rendition(m, m.Keys().Tile()), Placeholder: m.Placeholder}
}
