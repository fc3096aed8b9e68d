package blob

import "strings"

// Originals have a prefix of their own, so that storing a rendition triggers no bucket event.
const (
	OriginalsPrefix  = "originals/"
	RenditionsPrefix = "renditions/"
	PiecesPrefix     = RenditionsPrefix + "pieces/" // of playback copies in the making
	ChunksPrefix     = "chunks/"                    // of files that devices are still sending
	StatePrefix      = "state/"                     // small records that must outlive the database
)

// Keys names the objects of one medium.
type Keys struct{ UserID, MediaID string }

// Original is the file as uploaded.
func (k Keys) Original() string { return OriginalsPrefix + k.UserID + "/" + k.MediaID }

// Tile is the small JPEG for grids.
func (k Keys) Tile() string { return k.rendition(".tile.jpg") }

// Preview is the large JPEG, or a video's poster.
func (k Keys) Preview() string { return k.rendition(".preview.jpg") }

// Playback is the MP4 made of a video that browsers can't play, or of a motion photo.
func (k Keys) Playback() string { return k.rendition(".playback.mp4") }

// Pieces begins the keys of the pieces in which a long video is converted. The clean-up pass finds them by listing.
func (k Keys) Pieces() string { return PiecesPrefix + k.MediaID + "/" }

// MediumOfPiece returns the ID of the medium that a key under PiecesPrefix belongs to.
func MediumOfPiece(key string) string {
	mediaID, _, _ := strings.Cut(strings.TrimPrefix(key, PiecesPrefix), "/")
	return mediaID
}

// Report is what the Lambda learned from the original.
func (k Keys) Report() string { return k.rendition(".report.json") }

// All lists every key that a medium can have, but for its pieces.
func (k Keys) All() []string {
	return []string{k.Original(), k.Tile(), k.Preview(), k.Playback(), k.Report()}
}

func (k Keys) rendition(suffix string) string {
	return RenditionsPrefix + k.UserID + "/" + k.MediaID + suffix
}

// ParseKey returns the user and the medium that a key belongs to.
func ParseKey(key string) (userID, mediaID string, ok bool) {
	rest, ok := strings.CutPrefix(key, OriginalsPrefix)
	if !ok {
		rest, ok = strings.CutPrefix(key, RenditionsPrefix)
	}
	userID, name, _ := strings.Cut(rest, "/")
	mediaID, _, _ = strings.Cut(name, ".")
	return userID, mediaID, ok && userID != "" && mediaID != "" && !strings.Contains(name, "/")
}
