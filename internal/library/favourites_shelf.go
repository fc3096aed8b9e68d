package library

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// With the household, the favourites are the caller's own shelf merged with their favourites among other people's media.
// The latter have no entries: Roles is asked at each reading, so dates and access are never behind. FavouritesLimit bounds the cost.

func (list List) isHouseholdFavourites() bool {
	return list.AlbumID == "" && list.Shelf == Favourites && list.Household
}

// favoured is a tile among the favourites.
type favoured struct {
	key, id, hash string
	stack         stackKey // its stackID is empty if it stands alone
	stackSize     int
}

// othersFavoured reads the caller's favourites among the others' media that are in sight, newest first. The same photo is there once.
func othersFavoured(conn db.Conn, caller Caller, list List) ([]favoured, error) {
	query := "SELECT m.id, m.name, m.taken_local, m.taken_precision, m.sha256, m.user_id, COALESCE(m.stack_id, '') " +
		"FROM others_favourites f" + conn.ThenJoin() + `media m ON m.id = f.media_id
		WHERE f.user_id = ? AND m.state <> ? AND m.still_id = '' AND m.replaced_by = ''`
	if !list.WithoutMine {
		const onOwnShelf = " AND o.user_id = f.user_id AND o.favourite = 1 AND o.trashed_at IS NULL)"
		query += " AND NOT EXISTS (SELECT 1 FROM media o" + conn.UseIndex("media_bytes") + "WHERE o.sha256 = m.sha256" + onOwnShelf +
			" AND NOT EXISTS (SELECT 1 FROM saved_copies s" + conn.ThenJoin() +
			"media o ON o.id = s.copy_id WHERE s.user_id = f.user_id AND s.source_id = m.id" + onOwnShelf
	}
	var all []favoured
	var ids []string
	err := conn.Each(func(row db.Scanner) error {
		var m Summary
		var f favoured
		err := row.Scan(&m.ID, &m.Name, &m.TakenLocal, (*int)(&m.TakenPrecision), &f.hash, &f.stack.userID, &f.stack.stackID)
		f.key, f.id = m.SortKey(), m.ID
		all, ids = append(all, f), append(ids, m.ID)
		return err
	}, query, caller.UserID, Corrupt)
	if err != nil {
		return nil, err
	}
	visible, err := visibleAmong(conn, caller, ids)
	slices.SortFunc(all, newestFavouredFirst)
	shown := map[string]bool{}
	return slices.DeleteFunc(all, func(f favoured) bool {
		if !visible[f.id] || shown[f.hash] {
			return true
		}
		shown[f.hash] = true
		return false
	}), err
}

func newestFavouredFirst(a, b favoured) int { return cmp.Compare(b.key, a.key) }

// favouredStacks gives each stack's favourites. The newest is on top, so the owner's own favourite has no say.
func favouredStacks(all []favoured) map[stackKey][]favoured {
	stacks := map[stackKey][]favoured{}
	for _, f := range all {
		if f.stack.stackID != "" {
			stacks[f.stack] = append(stacks[f.stack], f)
		}
	}
	return stacks
}

// othersTiles is othersFavoured with its stacks closed, if the list asks for that.
func othersTiles(conn db.Conn, caller Caller, list List) ([]favoured, error) {
	all, err := othersFavoured(conn, caller, list)
	if err != nil || !list.Stacked {
		return all, err
	}
	var tops []favoured
	stacks := favouredStacks(all)
	for _, f := range all {
		if members := stacks[f.stack]; members == nil || members[0].id == f.id {
			f.stackSize = max(len(members), 1)
			tops = append(tops, f)
		}
	}
	return tops, nil
}

// ownTiles reads those of the caller's own shelf that follow a sort key.
func ownTiles(conn db.Conn, caller Caller, list List, from string, limit int) ([]favoured, error) {
	if list.WithoutMine {
		return nil, nil
	}
	query := "SELECT sort_key, media_id, 0 FROM entries WHERE list_id = ? AND sort_key < ?"
	if list.Stacked {
		query = "SELECT sort_key, media_id, stack_size FROM entries WHERE list_id = ? AND sort_key < ? AND stack_size > 0"
	}
	return db.All(conn, func(f *favoured) []any { return []any{&f.key, &f.id, &f.stackSize} },
		query+" ORDER BY sort_key DESC LIMIT ?", Favourites.ListID(caller.UserID), from, limit)
}

// householdFavourites is Media for that shelf.
func (l *Library) householdFavourites(ctx context.Context, caller Caller, list List, paging Paging, jump Jump) (Page[Summary], error) {
	from, err := paging.After()
	if err != nil {
		return Page[Summary]{}, err
	}
	skip := 0
	if from == "" {
		from, skip = strings.ReplaceAll(jump.Month, "-", "")+afterDigits, jump.Skip
	}
	conn := l.db.Primary(ctx)
	tiles, err := othersTiles(conn, caller, list)
	if err != nil {
		return Page[Summary]{}, err
	}
	own, err := ownTiles(conn, caller, list, from, skip+paging.Limit+1)
	if err != nil {
		return Page[Summary]{}, err
	}
	tiles = append(slices.DeleteFunc(tiles, func(f favoured) bool { return f.key >= from }), own...)
	slices.SortFunc(tiles, newestFavouredFirst)
	page := PageOf(tiles[min(skip, len(tiles)):], paging.Limit, func(f *favoured) string { return f.key })
	media, err := summariesOfFavoured(conn, caller, page.Items)
	return Page[Summary]{Items: media, NextCursor: page.NextCursor}, err
}

func summariesOfFavoured(conn db.Conn, caller Caller, tiles []favoured) ([]Summary, error) {
	ids := make([]string, len(tiles))
	for i, f := range tiles {
		ids[i] = f.id
	}
	found, err := Summaries(conn, ids)
	media := []Summary{}
	for _, f := range tiles {
		if m := found[f.id]; m != nil {
			grantListed(caller, m)
			m.Favourite, m.StackSize = true, f.stackSize
			media = append(media, *m)
		}
	}
	return media, err
}

// householdFavouriteMonths is Months for that shelf.
func (l *Library) householdFavouriteMonths(ctx context.Context, caller Caller, list List) (months []MonthCount, err error) {
	conn := l.db.Primary(ctx)
	months = []MonthCount{}
	if !list.WithoutMine {
		months, err = monthsOf(conn, source{id: Favourites.ListID(caller.UserID), stacked: list.Stacked})
		if err != nil {
			return nil, err
		}
	}
	tiles, err := othersTiles(conn, caller, list)
	for _, f := range tiles {
		month := f.key[:4] + "-" + f.key[4:len(monthLayout)]
		at, found := slices.BinarySearchFunc(months, month, func(m MonthCount, month string) int { return cmp.Compare(month, m.Month) })
		if !found {
			months = slices.Insert(months, at, MonthCount{Month: month})
		}
		months[at].Count++
	}
	return months, err
}

// householdFavouriteStacks is Stacks for that shelf. The caller's own come first.
func (l *Library) householdFavouriteStacks(ctx context.Context, caller Caller, list List, ids []string) (answer [][]Summary, err error) {
	if !list.WithoutMine {
		answer, err = l.Stacks(ctx, caller, List{Shelf: Favourites}, ids)
		if err != nil {
			return nil, err
		}
	}
	conn := l.db.Primary(ctx)
	all, err := othersFavoured(conn, caller, list)
	if err != nil {
		return nil, err
	}
	stacks := favouredStacks(all)
	for _, f := range all {
		if !slices.Contains(ids, f.id) {
			continue
		}
		members := stacks[f.stack]
		if members == nil {
			members = []favoured{f}
		}
		summaries, err := summariesOfFavoured(conn, caller, members)
		if err != nil {
			return nil, err
		}
		answer = append(answer, summaries)
	}
	return answer, nil
}
