package library

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Whose says whose media a list holds. By default they are the caller's.
type Whose struct {
	Household   bool `query:"household" doc:"Also partners' media, and the albums that the caller shows in their timeline"`
	WithoutMine bool `query:"withoutMine" doc:"With household: only those"`
}

// Source is one of the places from which a household's timeline, search and map draw:
// the caller's own library, a partner's library, or an album that the caller shows in their timeline.
type Source struct {
	OwnerID string // of a library
	Own     bool
	Since   string // of a partner's library: the first day that is shared, as 2024-04-14, or empty
	CanEdit bool

	AlbumID string

	callerID string
}

// Sources are in the order in which they win: the caller's library, partners' by ID, and albums by ID.
// The same bytes show once, from the first source that holds them, whatever the copies' names and dates.
type Sources []Source

// SourcesOf is the one function that says from where a caller's lists draw. Conn must be the primary.
func SourcesOf(conn db.Conn, caller Caller, whose Whose) (sources Sources, err error) {
	defer fault.While(&err, "finding the household's libraries")
	if !whose.Household || !whose.WithoutMine {
		sources = Sources{{OwnerID: caller.UserID, Own: true}}
	}
	if !whose.Household {
		return sources, nil
	}
	libraries, err := sharedLibraries(conn, caller)
	if err != nil {
		return nil, err
	}
	sources = append(sources, libraries...)
	albumIDs, err := shownAlbums(conn, caller)
	for _, albumID := range slices.Sorted(slices.Values(albumIDs)) {
		sources = append(sources, Source{AlbumID: albumID, callerID: caller.UserID})
	}
	return sources, err
}

// HasHousehold reports whether Whose.Household would add any source.
func (l *Library) HasHousehold(ctx context.Context, caller Caller) (bool, error) {
	others, err := SourcesOf(l.db.Primary(ctx), caller, Whose{Household: true, WithoutMine: true})
	return len(others) > 0, err
}

// lender is a library that a user has accepted. That of a disabled account is suspended, as its links are.
type lender struct {
	Source
	suspended bool
}

func lendersTo(conn db.Conn, userID string) ([]lender, error) {
	return db.All(conn, func(l *lender) []any { return []any{&l.OwnerID, &l.Since, &l.CanEdit, &l.suspended} },
		"SELECT p.owner_id, p.since, p.can_edit, u.disabled_at IS NOT NULL FROM partners p"+conn.ThenJoin()+
			"users u ON u.id = p.owner_id WHERE p.partner_id = ? AND p.accepted_at IS NOT NULL ORDER BY p.owner_id", userID)
}

// sharedLibraries reads the partners' libraries that the caller sees now. A link and an upload-only token see none.
func sharedLibraries(conn db.Conn, caller Caller) (libraries Sources, err error) {
	if caller.Link != nil || caller.Uploader != "" {
		return nil, nil
	}
	lenders, err := lendersTo(conn, caller.UserID)
	for _, l := range lenders {
		if !l.suspended {
			libraries = append(libraries, l.Source)
		}
	}
	return libraries, err
}

// OnlyOwn reports whether the caller's library is all there is, so that nothing needs merging.
func (all Sources) OnlyOwn() bool { return len(all) == 1 && all[0].Own }

// From is the earliest Summary.TakenLocal that the source holds.
func (s Source) From() int64 {
	day, err := time.Parse(time.DateOnly, s.Since)
	if err != nil {
		return math.MinInt64
	}
	return day.UnixMicro()
}

// isListedAndKept is the SQL for a `media m` that is Listed and out of the trash.
const isListedAndKept = "m.trashed_at IS NULL AND m.still_id = '' AND m.replaced_by = '' AND m.state <> 'corrupt'"

// Holds is the SQL condition that the row of media with that alias is in the source.
//
// The caller's library includes their archive, so that archiving a photo doesn't bring up a partner's copy of it.
// A partner's includes neither that nor what hasn't been read yet, whose date is only a guess.
func (s Source) Holds(alias string) db.Match {
	held := db.Match{SQL: isListedAndKept}
	switch {
	case s.Own:
		held = held.And("m.user_id = ?", s.OwnerID)
	case s.AlbumID != "":
		held = held.And("m.user_id <> ? AND EXISTS (SELECT 1 FROM album_media WHERE album_id = ? AND media_id = m.id)",
			s.callerID, s.AlbumID)
	default:
		held = held.And("m.user_id = ? AND m.archived = 0 AND m.state <> 'processing' AND m.taken_local >= ?", s.OwnerID, s.From())
	}
	held.SQL = strings.ReplaceAll(held.SQL, "m.", alias+".")
	return held
}

// partnerRoles gives the caller's role on those of the media that a partner shares with them. ByOwner holds their IDs.
func partnerRoles(conn db.Conn, caller Caller, byOwner map[string][]string) (map[string]Role, error) {
	libraries, err := sharedLibraries(conn, caller)
	if err != nil {
		return nil, err
	}
	roles := map[string]Role{}
	for _, shared := range libraries {
		if byOwner[shared.OwnerID] == nil {
			continue
		}
		// A Live Photo's clip goes wherever its still is.
		held := shared.Holds("s").And("m.id IN (?) AND m.trashed_at IS NULL", byOwner[shared.OwnerID])
		ids, err := db.Column[string](conn, "SELECT m.id FROM media m"+conn.ThenJoin()+
			"media s ON s.id = CASE WHEN m.still_id = '' THEN m.id ELSE m.still_id END WHERE "+held.SQL, held.Args...)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			roles[id] = Partner
			if shared.CanEdit {
				roles[id] = Editor
			}
		}
	}
	return roles, nil
}
