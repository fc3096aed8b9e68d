// Command editing times changes to 10,000 media as the web app makes them, and what they cost another user meanwhile.
// It uses the installation that the ALBUMEN_* variables describe, which `seed` has filled, and undoes each change.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

type object = map[string]any

var changes = []struct {
	name    string
	details []string
	edit    object
}{
	{"two tags", []string{"keywords", "hierarchy"}, object{"addTags": []string{"Places|France|Paris", "holiday"}}},
	{"stars", []string{"rating"}, object{"rating": 4}},
	{"a place", []string{"position"}, object{"lat": 48.858, "lon": 2.294}},
}

func main() {
	count := flag.Int("edited", 10_000, "how many media are changed")
	flag.Parse()
	if err := measure(context.Background(), *count); err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	user, other *client.Client
	othersAlbum string
	ids         []string
}

func measure(ctx context.Context, count int) error {
	server, err := rig.Start(ctx, rig.Settings(os.Getenv("ALBUMEN_DATA_DIR")))
	if err != nil {
		return err
	}
	defer server.Stop()
	b := bench{user: client.New(server.URL)}
	if err := b.user.LogIn(ctx, "user0@example.com", rig.Password); err != nil {
		return fmt.Errorf("log in: %w", err)
	}
	b.other, err = server.SignUp(ctx)
	if err != nil {
		return fmt.Errorf("sign up: %w", err)
	}
	album, err := b.other.CreateAlbum(ctx, client.NewAlbum{Title: "Another user's"})
	if err != nil {
		return fmt.Errorf("create an album: %w", err)
	}
	b.othersAlbum = album.ID

	if err := b.time(ctx, "reading the selection", func() error { return b.selectNewest(ctx, count) }); err != nil {
		return err
	}
	for _, change := range changes {
		var before []object
		err := b.time(ctx, change.name, func() (err error) {
			before, err = b.change(ctx, change.details, change.edit)
			return err
		})
		if err != nil {
			return err
		}
		if err := b.time(ctx, "  undone", func() error { return b.putBack(ctx, before) }); err != nil {
			return err
		}
	}
	for _, path := range []string{"/tags", "/places/towns?q=san", "/places/towns?q=san"} {
		if err := b.time(ctx, path, func() error { return b.user.Do(ctx, http.MethodGet, path, nil, nil) }); err != nil {
			return err
		}
	}
	return nil
}

// time runs some work while another user keeps saving a change, which is what would have to wait.
func (b *bench) time(ctx context.Context, name string, work func() error) error {
	var others rig.Timings
	var othersErr error
	var running sync.WaitGroup
	working, done := context.WithCancel(ctx)
	running.Go(func() {
		for n := 0; working.Err() == nil && othersErr == nil; n++ {
			change := client.AlbumChange{Title: fmt.Sprint("Title ", n)}
			othersErr = others.Time(func() error { return b.other.UpdateAlbum(ctx, b.othersAlbum, change) })
			time.Sleep(20 * time.Millisecond)
		}
	})
	began := time.Now()
	err := work()
	took := time.Since(began)
	done()
	running.Wait()
	if err := cmp.Or(err, othersErr); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	fmt.Printf("%-22s %6.2f s for %d media   another user's writes: %s\n", name, took.Seconds(), len(b.ids), &others)
	return nil
}

func (b *bench) selectNewest(ctx context.Context, count int) error {
	for medium, err := range client.All[client.Medium](ctx, b.user, "/media") {
		if err != nil || len(b.ids) == count {
			return err
		}
		b.ids = append(b.ids, medium.ID)
	}
	return nil
}

// change reads what Undo needs, and then edits. It returns the requests that undo it.
func (b *bench) change(ctx context.Context, details []string, edit object) (before []object, err error) {
	for ids := range slices.Chunk(b.ids, client.MaxBatch) {
		var found object
		if err := b.user.Do(ctx, http.MethodPost, "/media/details/lookup", object{"ids": ids, "details": details}, &found); err != nil {
			return nil, err
		}
		before = append(before, object{"items": found["items"]})
	}
	for ids := range slices.Chunk(b.ids, client.MaxBatch) {
		request := object{"ids": ids}
		maps.Copy(request, edit)
		if err := b.user.Do(ctx, http.MethodPost, "/media/edit", request, nil); err != nil {
			return nil, err
		}
	}
	return before, nil
}

func (b *bench) putBack(ctx context.Context, before []object) error {
	for _, request := range before {
		if err := b.user.Do(ctx, http.MethodPost, "/media/details", request, nil); err != nil {
			return err
		}
	}
	return nil
}
