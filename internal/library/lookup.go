package library

import (
	"context"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// Full is a medium and, for a Live Photo, its clip, as one caller may see them.
type Full struct {
	Medium
	Clip    *Medium
	Earlier []EarlierFile  // for its owner
	People  []meta.FaceTag // for its owner

	DistinctMarks []string  // for its owner
	OwnerName     string    // for other users
	AddedBy       []AddedBy // for users
}

// LookUp reads those of the media that the caller may see, in the order asked.
func (l *Library) LookUp(ctx context.Context, caller Caller, ids []string) ([]Full, error) {
	conn := l.db.Primary(ctx)
	media, err := loadGranted(conn, caller, ids)
	if err != nil {
		return nil, fmt.Errorf("looking up media: %w", err)
	}
	var clipIDs, ownIDs []string
	for _, medium := range media {
		if medium.Grant.Marks {
			ownIDs = append(ownIDs, medium.ID)
		}
		if medium.ClipID != "" {
			clipIDs = append(clipIDs, medium.ClipID)
		}
	}
	clips, err := loadGranted(conn, caller, clipIDs)
	if err != nil {
		return nil, fmt.Errorf("looking up the clips of Live Photos: %w", err)
	}
	earlier, err := earlierFiles(conn, ownIDs)
	if err != nil {
		return nil, fmt.Errorf("looking up the files that retagged ones replaced: %w", err)
	}
	marks, err := distinctMarks(conn, ownIDs)
	if err != nil {
		return nil, fmt.Errorf("looking up which media aren't duplicates: %w", err)
	}
	mediaByID, clipsByID := byID(media), byID(clips)
	var ordered []Full
	for _, id := range ids {
		if medium := mediaByID[id]; medium != nil {
			ordered = append(ordered, Full{Medium: *medium, Clip: clipsByID[medium.ClipID], Earlier: earlier[id], DistinctMarks: marks[id]})
		}
	}
	if err := addOwnerNames(conn, caller, ordered); err != nil {
		return nil, fmt.Errorf("looking up who owns media: %w", err)
	}
	if err := nameAdders(conn, caller, ordered); err != nil {
		return nil, fmt.Errorf("looking up who added media to albums: %w", err)
	}
	return ordered, addFaceTags(conn, ordered)
}

func addOwnerNames(conn db.Conn, caller Caller, media []Full) error {
	var ownerIDs []string
	for _, m := range media {
		if m.UserID != caller.UserID && caller.Link == nil && m.Grant.Picture {
			ownerIDs = append(ownerIDs, m.UserID)
		}
	}
	if ownerIDs == nil {
		return nil
	}
	names, err := db.Map[string, string](conn, "SELECT id, name FROM users WHERE id IN (?)", ownerIDs)
	for i := range media {
		media[i].OwnerName = names[media[i].UserID]
	}
	return err
}

func byID(media []Medium) map[string]*Medium {
	found := make(map[string]*Medium, len(media))
	for i := range media {
		found[media[i].ID] = &media[i]
	}
	return found
}

// Medium reads one medium.
func (l *Library) Medium(ctx context.Context, caller Caller, id string) (Full, error) {
	found, err := l.LookUp(ctx, caller, []string{id})
	if err != nil {
		return Full{}, err
	}
	if len(found) == 0 {
		return Full{}, fault.Missing(string(AMedium))
	}
	return found[0], nil
}
