package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// clutter says under what the Clean up page lists a medium. It is stored with the medium, so that one index answers the whole page.
type clutter int

const (
	inLibrary clutter = 1 << iota // without it there is no other
	aScreenshot
	hasFailed
	dateGuessed
	noPlace
	noAlbum
	inPlace // its original is in a connected folder, so trashing it frees nothing. It is the highest bit

	allClutter = inPlace<<1 - 1
)

var clutterNamed = map[string]clutter{
	"screenshots": aScreenshot, "failed": hasFailed, "guessedDate": dateGuessed, "noPlace": noPlace, "noAlbum": noAlbum,
}

// spaceTaken is what deleting a medium would free.
const spaceTaken = "size + attached_size"

// largestListed is how many of the largest files are listed.
const largestListed = 100

func (m *Medium) findClutter() clutter {
	if !m.findable() {
		return 0
	}
	when := func(applies bool, kind clutter) clutter {
		if applies {
			return kind
		}
		return 0
	}
	return inLibrary | when(m.IsScreenshot(), aScreenshot) | when(m.State == Failed, hasFailed) |
		when(m.DateGuessed(), dateGuessed) | when(m.Lat == nil, noPlace) | when(!m.isFiled(), noAlbum) |
		when(m.InPlace(), inPlace)
}

// isFiled reports whether a medium is in an album that its owner knows of, which a partner's isn't.
func (m *Medium) isFiled() bool {
	return len(without(m.listedAlbums(), slices.Collect(maps.Keys(m.loans)))) > 0
}

// noteLastAlbumGoes marks the media that are in no other album than one that is about to be deleted, which goes round save.
func noteLastAlbumGoes(tx *db.Tx, albumID string) error {
	ids, err := db.Column[string](tx.Conn, `SELECT media_id FROM album_media am WHERE album_id = ?
		AND NOT EXISTS (SELECT 1 FROM album_media other JOIN albums a ON a.id = other.album_id
			WHERE other.media_id = am.media_id AND other.album_id <> am.album_id AND a.selection = ''
			AND NOT EXISTS (SELECT 1 FROM loans l WHERE l.album_id = other.album_id AND l.media_id = other.media_id))`, albumID)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, MaxBatch) {
		if err := tx.Exec("UPDATE media SET clutter = clutter | ? WHERE id IN (?) AND clutter <> 0", int(noAlbum), batch); err != nil {
			return err
		}
	}
	return nil
}

// Amount is a number of things, and the size of those of their originals that are in the store, with their clips and earlier files.
type Amount struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
}

// Clutter sums up what there is to clean up. It leaves out the trash.
type Clutter struct {
	Duplicates        Amount `json:"duplicates" doc:"Groups, and what all but their best copies take"`
	CertainDuplicates Amount `json:"certainDuplicates"`
	Screenshots       Amount `json:"screenshots"`
	Largest           Amount `json:"largest" doc:"The 100 largest files"`
	Failed            Amount `json:"failed"`
	GuessedDate       Amount `json:"guessedDate"`
	NoPlace           Amount `json:"noPlace"`
	NoAlbum           Amount `json:"noAlbum"`
}

// Clutter sums up the caller's library.
func (l *Library) Clutter(ctx context.Context, caller Caller) (sums Clutter, err error) {
	defer fault.While(&err, "summing up what there is to clean up")
	conn := l.db.Primary(ctx)
	byKind := map[clutter]*Amount{
		aScreenshot: &sums.Screenshots, hasFailed: &sums.Failed, dateGuessed: &sums.GuessedDate,
		noPlace: &sums.NoPlace, noAlbum: &sums.NoAlbum,
	}
	err = conn.Each(func(row db.Scanner) error {
		var kinds clutter
		var more Amount
		err := row.Scan(&kinds, &more.Count, &more.Bytes)
		if kinds&inPlace != 0 {
			more.Bytes = 0
		}
		for kind, sum := range byKind {
			if kinds&kind != 0 {
				sum.Count, sum.Bytes = sum.Count+more.Count, sum.Bytes+more.Bytes
			}
		}
		return err
	}, "SELECT clutter, COUNT(*), SUM("+spaceTaken+")"+fromClutter(conn)+"AND clutter > ? GROUP BY clutter", caller.UserID, int(inLibrary))
	if err != nil {
		return sums, err
	}
	largest := selectLargest(conn, spaceTaken+" AS bytes")
	err = conn.Row("SELECT COUNT(*), COALESCE(SUM(bytes), 0) FROM ("+largest+") largest", caller.UserID).
		Scan(&sums.Largest.Count, &sums.Largest.Bytes)
	if err != nil {
		return sums, err
	}
	all, certain := &sums.Duplicates, &sums.CertainDuplicates
	err = conn.Row(`SELECT COUNT(*), COALESCE(SUM(spare_bytes), 0), COALESCE(SUM(certain), 0), COALESCE(SUM(certain * spare_bytes), 0)
		FROM duplicate_groups WHERE user_id = ?`, caller.UserID).Scan(&all.Count, &all.Bytes, &certain.Count, &certain.Bytes)
	return sums, err
}

// fromClutter begins the conditions of a query that reads only the index. It takes the user's ID.
func fromClutter(conn db.Conn) string {
	return " FROM media" + conn.UseIndex("media_clutter") + "WHERE user_id = ? "
}

func selectLargest(conn db.Conn, column string) string {
	return fmt.Sprintf("SELECT %s%sAND clutter > 0 AND clutter < %d ORDER BY %s DESC LIMIT %d",
		column, fromClutter(conn), inPlace, spaceTaken, largestListed)
}

// Largest reads the caller's largest files, the largest first.
func (l *Library) Largest(ctx context.Context, caller Caller) ([]Full, error) {
	conn := l.db.Primary(ctx)
	ids, err := db.Column[string](conn, selectLargest(conn, "id"), caller.UserID)
	if err != nil {
		return nil, fmt.Errorf("finding the largest files: %w", err)
	}
	return l.LookUp(ctx, caller, ids)
}

// ClutterKind names one list of the Clean up page.
type ClutterKind struct {
	Kind string `query:"kind" required:"true" enum:"screenshots,failed,guessedDate,noPlace,noAlbum"`
}

// Cluttered reads a page of one of those lists, newest first.
func (l *Library) Cluttered(ctx context.Context, caller Caller, kind ClutterKind, paging Paging) (_ Page[Summary], err error) {
	defer fault.While(&err, "listing media to clean up")
	after, err := paging.After()
	if err != nil {
		return Page[Summary]{}, err
	}
	last := Summary{TakenLocal: math.MaxInt64}
	if after != "" {
		if _, err := fmt.Sscan(after, &last.TakenLocal, &last.ID); err != nil {
			return Page[Summary]{}, ErrBadCursor
		}
	}
	// Each combination of kinds is one range of the index, so a page is merged from their beginnings.
	conn, wanted := l.db.Primary(ctx), inLibrary|clutterNamed[kind.Kind]
	var found []Summary
	for kinds := range allClutter + 1 {
		if kinds&wanted != wanted {
			continue
		}
		some, err := db.All(conn, func(m *Summary) []any { return []any{&m.TakenLocal, &m.ID} }, "SELECT taken_local, id"+fromClutter(conn)+
			"AND clutter = ? AND taken_local <= ? AND (taken_local < ? OR id < ?) ORDER BY taken_local DESC, id DESC LIMIT ?",
			caller.UserID, int(kinds), last.TakenLocal, last.TakenLocal, last.ID, paging.Limit+1)
		if err != nil {
			return Page[Summary]{}, err
		}
		found = append(found, some...)
	}
	slices.SortFunc(found, func(a, b Summary) int {
		return cmp.Or(cmp.Compare(b.TakenLocal, a.TakenLocal), cmp.Compare(b.ID, a.ID))
	})
	return fillPage(conn, caller, PageOf(found, paging.Limit, func(m *Summary) string { return fmt.Sprint(m.TakenLocal, " ", m.ID) }))
}

// fillPage reads the summaries of a page that has only IDs.
func fillPage(conn db.Conn, caller Caller, page Page[Summary]) (Page[Summary], error) {
	ids := make([]string, len(page.Items))
	for i := range ids {
		ids[i] = page.Items[i].ID
	}
	summaries, err := Summaries(conn, ids)
	page.Items = page.Items[:0]
	for _, mediaID := range ids {
		if summary := summaries[mediaID]; summary != nil {
			grantListed(caller, summary)
			page.Items = append(page.Items, *summary)
		}
	}
	return page, err
}
