package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"albumen/internal/library/people"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// sight is a caller's sources as the search index has them. Every search, count and cover is read through one.
type sight struct {
	*search.View
	caller  Caller
	sources Sources
	memos   *memos
}

// looking calls read with the caller's sight. Only their own library may be read from the replica.
func (l *Library) looking(ctx context.Context, caller Caller, whose Whose, read func(*sight) error) error {
	sources, err := SourcesOf(l.db.Primary(ctx), caller, whose)
	if err != nil {
		return err
	}
	var seen db.Seen
	if sources.OnlyOwn() {
		seen = caller.Seen
	}
	return l.db.Listing(ctx, seen, func(conn db.Conn) error {
		s := &sight{View: &search.View{Conn: conn, UserID: caller.UserID}, caller: caller, sources: sources, memos: &l.memos}
		if err := s.open(); err != nil {
			return err
		}
		return read(s)
	})
}

func (s *sight) open() error {
	for _, source := range s.sources {
		var err error
		switch {
		case source.Own:
			s.Shares = append(s.Shares, search.Own(source.OwnerID))
		case source.AlbumID != "":
			err = s.addAlbum(source.AlbumID)
		default:
			err = s.addPartner(source)
		}
		if err != nil {
			return err
		}
	}
	if s.sources.OnlyOwn() {
		return nil
	}
	s.Favourites = s.othersFavourites
	copies, err := remembered(s, &s.memos.copies, s.readCopies)
	s.Copies = copies
	return err
}

// The two functions that add shares say for a whole source what grantFor and hideNames say for one medium.

func (s *sight) addPartner(source Source) error {
	share := search.Share{OwnerID: source.OwnerID, Since: source.From(), Passes: []search.Guard{search.ByPosition}}
	off, err := people.Off(s.Conn, source.OwnerID)
	if !off || source.CanEdit {
		share.Passes = append(share.Passes, search.ByKeywords)
	}
	s.Shares = append(s.Shares, share)
	return err
}

// addAlbum passes no keywords, since the index can't tell which of them are names.
func (s *sight) addAlbum(albumID string) error {
	ownerIDs, err := db.Column[string](s.Conn, "SELECT DISTINCT m.user_id FROM album_media am"+s.Conn.ThenJoin()+
		"media m ON m.id = am.media_id WHERE am.album_id = ? AND m.user_id <> ? ORDER BY m.user_id", albumID, s.UserID)
	if err != nil {
		return fmt.Errorf("reading whose media an album holds: %w", err)
	}
	positioned, err := PositionsShownIn(s.Conn, s.caller, albumID)
	if err != nil {
		return err
	}
	for _, ownerID := range ownerIDs {
		share := search.Share{OwnerID: ownerID, Since: math.MinInt64}
		if slices.Contains(positioned, ownerID) {
			share.Passes = []search.Guard{search.ByPosition}
		}
		at := slices.IndexFunc(s.Shares, func(other search.Share) bool {
			return other.OwnerID == ownerID && other.AlbumIDs != nil && slices.Equal(other.Passes, share.Passes)
		})
		if at < 0 {
			at, s.Shares = len(s.Shares), append(s.Shares, share)
		}
		s.Shares[at].AlbumIDs = append(s.Shares[at].AlbumIDs, albumID)
	}
	return nil
}

func (s *sight) othersFavourites() (search.Slots, error) {
	slots, err := db.Column[int64](s.Conn, "SELECT s.id FROM others_favourites f"+s.Conn.ThenJoin()+
		"search_slots s ON s.media_id = f.media_id WHERE f.user_id = ?", s.UserID)
	if err != nil {
		return nil, fmt.Errorf("reading the favourites among other people's media: %w", err)
	}
	return search.SlotsWith(slots), nil
}

// readCopies finds the files that several sources hold. The copy of the earlier source is preferred, as in the timeline.
func (s *sight) readCopies() (copies search.Copies, err error) {
	ownerOf := map[string]map[int64]string{} // by hash and slot
	note := func(row db.Scanner) error {
		var hash, ownerID string
		var slot int64
		err := row.Scan(&hash, &ownerID, &slot)
		if ownerOf[hash] == nil {
			ownerOf[hash] = map[int64]string{}
		}
		ownerOf[hash][slot] = ownerID
		return err
	}
	join := s.Conn.ThenJoin()
	sameBytes := "SELECT o.sha256, o.user_id, s.id FROM media m" + join + "media o" + s.Conn.UseIndex("media_bytes") +
		"ON o.user_id IN (?) AND o.sha256 = m.sha256" + join + "search_slots s ON s.media_id = o.id WHERE m.id IN (?)"
	// A copy that was saved without its position has other bytes.
	saved := "SELECT m.sha256, c.user_id, s.id FROM saved_copies c" + join + "media m ON m.id = c.source_id" +
		join + "search_slots s ON s.media_id = c.copy_id WHERE c.user_id = ? AND c.source_id IN (?)"
	for i := range s.sources {
		repeats, err := s.sources.Repeats(s.Conn, i)
		if err != nil {
			return copies, err
		}
		for some := range slices.Chunk(repeats, MaxBatch) {
			if err := s.Conn.Each(note, sameBytes, s.Owners(), some); err != nil {
				return copies, fmt.Errorf("finding the copies of media: %w", err)
			}
			if err := s.Conn.Each(note, saved, s.UserID, some); err != nil {
				return copies, fmt.Errorf("finding the copies that were saved: %w", err)
			}
		}
	}
	for _, owners := range ownerOf {
		turn := func(slot int64) int {
			return slices.IndexFunc(s.Shares, func(share search.Share) bool { return share.OwnerID == owners[slot] })
		}
		copies.Add(slices.SortedFunc(maps.Keys(owners), func(a, b int64) int { return cmp.Or(turn(a)-turn(b), cmp.Compare(a, b)) }))
	}
	return copies, nil
}
