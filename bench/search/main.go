// Command search times searches by relevance in the installation that the ALBUMEN_* variables describe,
// which `seed --vectors` has filled. It needs the model for content.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/url"
	"os"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

const (
	rounds   = 20
	searcher = "user0@example.com"
)

type results struct {
	Items      []client.Medium
	NextCursor string
}

func main() {
	partners := flag.Int("partners", 0, "how many of the other users share their libraries, which are then searched too")
	flag.Parse()
	if err := measure(context.Background(), *partners); err != nil {
		log.Fatal(err)
	}
}

func measure(ctx context.Context, partners int) error {
	server, err := rig.Start(ctx, rig.Settings(os.Getenv("ALBUMEN_DATA_DIR")))
	if err != nil {
		return err
	}
	defer server.Stop()
	b := bench{server: server, user: client.New(server.URL)}
	if err := b.user.LogIn(ctx, searcher, rig.Password); err != nil {
		return fmt.Errorf("log in: %w", err)
	}
	if partners > 0 {
		if err := b.join(ctx, partners); err != nil {
			return err
		}
	}
	first, err := b.time(ctx, "from cold", byWords("a sunset"), 1)
	if err != nil {
		return err
	}
	if len(first.Items) == 0 {
		return fmt.Errorf("nothing was found by content: are there models in %q?", os.Getenv("ALBUMEN_MODELS_DIR"))
	}
	searches := [][2]string{
		{"the next page", byWords("a sunset") + "&cursor=" + first.NextCursor},
		{"more like this", "/search?limit=100&like=" + first.Items[0].ID},
		{"with unlikely ones", byWords("a giraffe") + "&unlikely=true"},
		{"as the app asks, with the count", "/search?order=relevance&q=snow&limit=200&explain=true"},
		{"camera and type", "/search?order=relevance&explain=true&camera=Canon+EOS+R6&kind=photo"},
		{"the filters' values", "/search/facets?"},
		{"things to offer", "/search/things?"},
		{"newest first", "/search?limit=100&q=wedding"},
		{"places", "/places?"},
		{"the map of the world", "/places/clusters?zoom=2"},
		{"the map of a city", "/places/clusters?zoom=11&bounds=126.7,37.4,127.3,37.7"},
	}
	for _, words := range []string{"a sunset", "a giraffe", "wedding", "a wedding 2019", "a picnic in 파리", "december", "서울 2015년 여름"} {
		searches = append(searches, [2]string{words, byWords(words)})
	}
	for _, search := range searches {
		if _, err := b.time(ctx, search[0], search[1], rounds); err != nil {
			return err
		}
	}
	fmt.Printf("%-34s %.0f MB, children included\n", "most memory", b.peak)
	time.Sleep(45 * time.Second) // the sketches and the model are let go after 30 s
	_, idle := server.Memory()
	fmt.Printf("%-34s %.0f MB\n", "idle again", idle)
	return nil
}

func byWords(words string) string {
	return "/search?order=relevance&limit=100&q=" + url.QueryEscape(words)
}

type bench struct {
	server *rig.Server
	user   *client.Client
	whose  string // ends every request
	peak   float64
}

func (b *bench) time(ctx context.Context, name, path string, times int) (last results, err error) {
	var timings rig.Timings
	for range times {
		last = results{}
		if err := timings.Time(func() error { return b.user.Do(ctx, http.MethodGet, path+b.whose, nil, &last) }); err != nil {
			return last, fmt.Errorf("search for %s: %w", name, err)
		}
		_, now := b.server.Memory()
		b.peak = max(b.peak, now)
	}
	fmt.Printf("%-34s %s   %d items\n", name, &timings, len(last.Items))
	return last, nil
}
