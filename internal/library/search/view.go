package search

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// Guard says who may find a medium by a word or a label. It ends the word's term, so one range of terms serves every caller.
type Guard string

// The guards. They sort before every character of a word.
const (
	Open       Guard = ""
	ByPosition Guard = "\x01" // whoever may know where it was taken
	ByKeywords Guard = "\x02" // whoever may read all of its keywords
	ByMarks    Guard = "\x03" // its owner

	lastGuard = ByMarks
)

// The labels, and the beginnings of labels, that not every caller may ask for.
const (
	FavouriteLabel = "favourite"
	StarsLabel     = "stars:"
	TagLabel       = "tag:"
	PathLabel      = "path:"
	PlaceLabel     = "place:"
)

// Every medium has one of these two labels. Others find only media that have one, and so none that were indexed without guards.
const (
	ArchiveLabel  = "shelf:archive"
	TimelineLabel = "shelf:timeline"
)

func guardOfLabel(label string) Guard {
	switch {
	case label == FavouriteLabel, strings.HasPrefix(label, StarsLabel):
		return ByMarks
	case strings.HasPrefix(label, TagLabel), strings.HasPrefix(label, PathLabel):
		return ByKeywords
	case strings.HasPrefix(label, PlaceLabel):
		return ByPosition
	default:
		return Open
	}
}

// Share is a part of one user's index, with what the caller may know of the media in it.
type Share struct {
	OwnerID string
	// AlbumIDs, if there are any, hold its media. Otherwise it is the caller's whole index, or another's without their archive.
	AlbumIDs []string
	Since    int64 // the earliest capture time
	Passes   []Guard
}

// Own is all of a user's index, for that user.
func Own(userID string) Share {
	return Share{OwnerID: userID, Since: math.MinInt64, Passes: []Guard{ByPosition, ByKeywords, ByMarks}}
}

func (s Share) passes(guard Guard) bool { return guard == Open || slices.Contains(s.Passes, guard) }

func (s Share) mayMatch(term string) bool {
	last := Guard(term[len(term)-1:])
	return last > lastGuard || s.passes(last)
}

// View is all that one caller's search looks at. It serves one request.
type View struct {
	Conn   db.Conn
	UserID string
	// Shares may overlap. A medium is found if it matches in any of them.
	Shares []Share
	// Favourites reads the caller's favourites among other people's media. It may be nil.
	Favourites func() (Slots, error)
	Copies     Copies

	spans map[int64]span
}

// span is whose a block is, and between which times its media were taken.
type span struct {
	ownerID        string
	oldest, newest int64
}

// Owners lists the users whose indexes the view looks at.
func (v *View) Owners() []string {
	var ownerIDs []string
	for _, share := range v.Shares {
		ownerIDs = append(ownerIDs, share.OwnerID)
	}
	slices.Sort(ownerIDs)
	return slices.Compact(ownerIDs)
}

func (v *View) readSpans() error {
	if v.spans != nil {
		return nil
	}
	spans := map[int64]span{}
	for _, ownerID := range v.Owners() {
		err := v.Conn.Each(func(row db.Scanner) error {
			var blockID int64
			s := span{ownerID: ownerID}
			err := row.Scan(&blockID, &s.oldest, &s.newest)
			spans[blockID] = s
			return err
		}, "SELECT id, oldest, newest FROM search_blocks"+v.Conn.UseIndex("search_blocks_user")+"WHERE user_id = ?", ownerID)
		if err != nil {
			return fmt.Errorf("list the blocks of the search index: %w", err)
		}
	}
	v.spans = spans
	return nil
}

// bounds are the conditions under which a medium belongs to a share, apart from its date.
func (v *View) bounds(share Share) []condition {
	switch {
	case share.OwnerID == v.UserID:
		return nil
	case len(share.AlbumIDs) > 0:
		return []condition{inAlbums(share.AlbumIDs), labelled(ArchiveLabel, TimelineLabel)}
	default:
		return []condition{labelled(TimelineLabel, TimelineLabel)}
	}
}

// dropEarlier takes out the media that were taken before a time. Only a block that spans it needs its marks read.
func (v *View) dropEarlier(slots Slots, since int64) error {
	spanning := slices.DeleteFunc(slices.Collect(maps.Keys(slots)), func(id int64) bool { return v.spans[id].oldest >= since })
	earlier := Slots{}
	err := readMarks(v.Conn, spanning, func(blockID int64, m marks) {
		for slot := range slots[blockID].all() {
			if !m.has(slot) {
				earlier.in(blockID).add(slot)
			} else if taken, _ := m.at(slot); taken < since {
				earlier.in(blockID).add(slot)
			}
		}
	})
	slots.removeAll(earlier)
	return err
}

// Anything is the query that every medium matches.
func Anything() Query { return Query{From: math.MinInt64, To: math.MaxInt64} }

// Reaches returns those of some slots that the view has, copies included.
func (v *View) Reaches(slots Slots) (Slots, error) {
	f, err := v.finder(Anything())
	if err != nil {
		return nil, err
	}
	reached, err := f.among(slots)
	if err != nil {
		return nil, fmt.Errorf("read the search index: %w", err)
	}
	return reached, nil
}
