package main

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"time"

	"albumen/bench/rig"
	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/config"
	"albumen/internal/library"
	"albumen/internal/store/outbox"
)

const (
	householdSize = 4
	// The last partner shares from this day on, which has a month counted entry by entry.
	householdSince = "2007-06-15"
)

// household times the merged timeline of user0, with whom the next three users share their libraries, one request at a time.
func household(ctx context.Context, b *bench) error {
	user, err := b.logIn(ctx, "user0")
	if err != nil {
		return err
	}
	if err := b.gatherHousehold(ctx, user); err != nil {
		return err
	}
	// The others aren't needed again, so their partnerships end, and a library that is kept can be measured again.
	defer b.disbandHousehold(ctx, user)
	for _, view := range [][2]string{{"both", "household=true&stacked=true"}, {"theirs", "household=true&stacked=true&withoutMine=true"}} {
		if err := mergedPages(ctx, user, view[0], view[1]); err != nil {
			return err
		}
	}
	return nil
}

// gatherHousehold also waits until the same bytes have been found in all the libraries.
func (b *bench) gatherHousehold(ctx context.Context, user *client.Client) error {
	me, err := user.Me(ctx)
	if err != nil {
		return err
	}
	began := time.Now()
	for n := 1; n < householdSize; n++ {
		partner, err := b.logIn(ctx, fmt.Sprint("user", n))
		if err != nil {
			return err
		}
		them, err := partner.Me(ctx)
		if err != nil {
			return err
		}
		offer := object{"email": me.Email}
		if n == householdSize-1 {
			offer["since"] = householdSince
		}
		if err := partner.Do(ctx, http.MethodPost, "/partners", offer, nil); err != nil {
			return err
		}
		if err := user.Do(ctx, http.MethodPost, "/partners/"+them.ID+"/accept", nil, nil); err != nil {
			return err
		}
	}
	show("offering and accepting three libraries", time.Since(began).Round(time.Millisecond))
	if err := b.awaitSweeps(ctx); err != nil {
		return err
	}
	show("until all their twins are marked", time.Since(began).Round(time.Millisecond))
	return nil
}

func (b *bench) awaitSweeps(ctx context.Context) error {
	settings, err := config.Load(b.Environment)
	if err != nil {
		return err
	}
	a, err := app.Open(ctx, settings, slog.Default())
	if err != nil {
		return err
	}
	defer a.Close()
	for {
		busy, err := a.Outbox.Busy(ctx, outbox.Accounts)
		if err != nil || !busy {
			return err
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (b *bench) disbandHousehold(ctx context.Context, user *client.Client) {
	partners, _ := client.List[library.Partnership](ctx, user, "/partners") // the next run's offer would report a failure
	for _, partner := range partners {
		_ = user.Do(ctx, http.MethodDelete, "/partners/"+partner.UserID, nil, nil)
	}
}

func mergedPages(ctx context.Context, user *client.Client, view, query string) error {
	months, err := client.List[library.MonthCount](ctx, user, "/media/months?"+query)
	if err != nil {
		return err
	}
	total := 0
	for _, month := range months {
		total += month.Count
	}
	jumpTo := func(depth int) string {
		at := 0
		for ; depth >= months[at].Count; at++ {
			depth -= months[at].Count
		}
		return fmt.Sprintf("/media?%s&month=%s&skip=%d", query, months[at].Month, depth)
	}
	// A page of one item, just before the wanted page, has that page's cursor.
	cursorTo := func(depth int) (string, error) {
		var page client.Page[client.Medium]
		err := user.Do(ctx, http.MethodGet, jumpTo(depth-1)+"&limit=1", nil, &page)
		return "/media?" + query + "&cursor=" + page.NextCursor, err
	}
	last, err := cursorTo(total - 100)
	if err != nil {
		return err
	}
	names := []string{"first page of 100", "last page", "a page at random", "a jump to one", "the months", "on this day"}
	timings := make([]rig.Timings, len(names))
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 1000 {
		somewhere, err := cursorTo(1 + random.IntN(total-100))
		if err != nil {
			return err
		}
		paths := []string{"/media?" + query, last, somewhere, jumpTo(random.IntN(total - 100))}
		if round%5 == 0 {
			day := time.Date(2030, time.January, random.IntN(365), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			paths = append(paths, "/media/months?"+query, "/media/on-this-day?"+query+"&date="+day)
		}
		for i, path := range paths {
			if err := timings[i].Time(func() error { return get(ctx, user, path) }); err != nil {
				return err
			}
		}
	}
	show(view+": media that show", total)
	for i, name := range names {
		show(view+": "+name, &timings[i])
	}
	return nil
}
