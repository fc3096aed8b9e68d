package main

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/url"

	"albumen/bench/rig"
	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/config"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// pages times the largest user's lists, one request at a time.
func pages(ctx context.Context, b *bench) error {
	user, err := b.logIn(ctx, "user0")
	if err != nil {
		return err
	}
	months, err := client.List[library.MonthCount](ctx, user, "/media/months")
	if err != nil {
		return err
	}
	total := 0
	for _, month := range months {
		total += month.Count
	}
	// A page of one item, just before the wanted page, has that page's cursor.
	pageAt := func(depth int) (string, error) {
		depth--
		for _, month := range months {
			if depth < month.Count {
				var page client.Page[client.Medium]
				err := user.Do(ctx, http.MethodGet, fmt.Sprintf("/media?limit=1&month=%s&skip=%d", month.Month, depth), nil, &page)
				return "/media?limit=100&cursor=" + page.NextCursor, err
			}
			depth -= month.Count
		}
		return "", fmt.Errorf("the library has only %d media", total)
	}
	last, err := pageAt(total - 100)
	if err != nil {
		return err
	}
	var first, deepest, anywhere rig.Timings
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		somewhere, err := pageAt(1 + random.IntN(total-100))
		if err != nil {
			return err
		}
		for timings, path := range map[*rig.Timings]string{&first: "/media?limit=100", &deepest: last, &anywhere: somewhere} {
			if err := timings.Time(func() error { return get(ctx, user, path) }); err != nil {
				return err
			}
		}
	}
	show("the user's media", total)
	show("first page of 100", &first)
	show("last page", &deepest)
	show("a page at random", &anywhere)
	show("last / first, medians", fmt.Sprintf("%.2f", deepest.Millis(0.5)/first.Millis(0.5)))
	if err := offsetQuery(ctx, b, user, total-100); err != nil {
		return err
	}
	return overviews(ctx, user)
}

// offsetQuery is what the last page would cost without a cursor, with no HTTP around it.
func offsetQuery(ctx context.Context, b *bench, user *client.Client, depth int) error {
	me, err := user.Me(ctx)
	if err != nil {
		return err
	}
	settings, err := config.Load(b.Environment)
	if err != nil {
		return err
	}
	a, err := app.Open(ctx, settings, slog.Default())
	if err != nil {
		return err
	}
	defer a.Close()
	var offset rig.Timings
	for range 3 {
		err := offset.Time(func() error {
			_, err := db.All(a.DB.Primary(ctx), (*library.Summary).Fields,
				"SELECT "+library.SummaryColumns+" FROM entries e"+a.DB.ThenJoin()+
					"media m ON m.id = e.media_id WHERE e.list_id = ? ORDER BY e.sort_key DESC LIMIT 100 OFFSET ?",
				library.Main.ListID(me.ID), depth)
			return err
		})
		if err != nil {
			return err
		}
	}
	show("the last page by OFFSET, SQL alone", &offset)
	all, err := db.Value[int](a.DB.Primary(ctx), "SELECT SUM(total) FROM list_months WHERE list_id LIKE '%:l'")
	show("all users' media, on "+string(a.DB.Dialect), all)
	return err
}

func overviews(ctx context.Context, user *client.Client) error {
	search := func(words string) string { return "/search?q=" + url.QueryEscape(words) }
	for _, path := range []string{
		"/media/months", "/albums?limit=100", "/albums?limit=500",
		search("img"), search("canon"), search("img_4711"), search("beach garden"),
		search("바다"), search("seoul pixel 2019"), search("nowhere"),
		"/search?favourite=true&from=2010-01-01&to=2012-12-31", "/search?kind=video", "/search?bounds=126.9,37.5,127.1,37.6",
		"/places", "/places/clusters?zoom=2", "/places/clusters?zoom=8&bounds=124,35,130,39",
		"/places/clusters?zoom=13&bounds=126.9,37.5,127.1,37.6",
	} {
		var timings rig.Timings
		for range 200 {
			if err := timings.Time(func() error { return get(ctx, user, path) }); err != nil {
				return err
			}
		}
		plain, _ := url.QueryUnescape(path) // it was escaped just above
		show(fmt.Sprintf("%.46s", plain), &timings)
	}
	return nil
}
