// Command feed measures what idle listeners of the change feed cost, and how long a change takes to reach them.
// With a cluster's settings in the environment, the changes are made at a second instance.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

var (
	listeners = flag.Int("listeners", 1000, "half of them a user's pages, and half a link's visitors")
	idle      = flag.Duration("idle", 50*time.Second, "for how long the memory is watched; a keep-alive goes out every 15 s")
	changes   = flag.Int("changes", 20, "that are timed, one after the other")
)

// rest is longer than a stream pauses after an event.
const rest = 1500 * time.Millisecond

type object = map[string]any

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "feed")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server, err := rig.Start(ctx, rig.Settings(dir))
	if err != nil {
		return err
	}
	defer server.Stop()
	changedAt := server
	if os.Getenv("ALBUMEN_REDIS_URL") != "" {
		changedAt, err = rig.Start(ctx, rig.Settings(dir))
		if err != nil {
			return err
		}
		defer changedAt.Stop()
	}
	user, err := changedAt.SignUp(ctx)
	if err != nil {
		return err
	}
	var album, link object
	if err := user.Do(ctx, http.MethodPost, "/albums", object{"title": "Party"}, &album); err != nil {
		return err
	}
	albumPath := fmt.Sprint("/albums/", album["id"])
	if err := user.Do(ctx, http.MethodPost, albumPath+"/links", object{}, &link); err != nil {
		return err
	}

	// By then the server has returned what hashing the password took, which would otherwise hide the listeners' memory.
	time.Sleep(12 * time.Second)
	before, _ := server.Memory()
	heard := make(chan time.Time, *listeners)
	paths := []string{"/changes", fmt.Sprint("/links/", link["token"], "/changes")}
	for i := range *listeners {
		if err := listen(ctx, server.URL+"/api/v1"+paths[i%2], user.Token(), heard); err != nil {
			return fmt.Errorf("listener %d: %w", i+1, err)
		}
		<-heard
	}
	most := before
	for end := time.Now().Add(*idle); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
		now, _ := server.Memory()
		most = max(most, now)
	}
	fmt.Printf("%d idle listeners add at most %.1f MB to %.1f MB\n", *listeners, most-before, before)
	return timeChanges(ctx, user, albumPath, heard)
}

// listen opens a stream, and reports the time of each event.
func listen(ctx context.Context, url, token string, heard chan<- time.Time) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // the goroutine that reads it closes it
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return errors.Join(errors.New(response.Status), response.Body.Close())
	}
	go func() {
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "data: ") {
				heard <- time.Now()
			}
		}
	}()
	return nil
}

func timeChanges(ctx context.Context, user *client.Client, albumPath string, heard <-chan time.Time) error {
	if len(heard) > 0 {
		return errors.New("the listeners weren't idle")
	}
	var delays rig.Timings
	for i := range *changes {
		began := time.Now()
		if err := user.Do(ctx, http.MethodPatch, albumPath, object{"title": fmt.Sprint("Party ", i)}, nil); err != nil {
			return err
		}
		for range *listeners {
			select {
			case at := <-heard:
				delays.Add(at.Sub(began))
			case <-time.After(10 * time.Second):
				return errors.New("a listener wasn't told of a change")
			}
		}
		time.Sleep(rest)
	}
	fmt.Printf("from a change to each listener: %s\n", &delays)
	return nil
}
