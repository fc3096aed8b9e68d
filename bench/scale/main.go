// Command scale measures the server with a large library, under load, and with large files.
// It runs on the embedded profile, or on the cluster that the caller's ALBUMEN_* variables name.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

var scenarios = map[string]func(context.Context, *bench) error{
	"idle": idle, "pages": pages, "load": load, "saturate": saturate, "neighbours": neighbours, "import": importPhotos,
	"upload": uploadOverhead, "large": largeFile, "cores": cores, "ingest": ingestRate, "delete": deleteAccount, "operations": operations,
	"tidying": tidying, "copies": copies, "household": household,
}

// bench is one scenario's server, and the caller's choices.
type bench struct {
	*rig.Server
	seed, photos string
	running      string
	users        int
	imported     int
	rate         float64
	uploadShare  float64
	duration     time.Duration
}

func main() {
	var b bench
	data := flag.String("data", "", "the data folder of a library that bench/seed made; by default an empty one")
	flag.StringVar(&b.seed, "seed", ".tools/bench/seed", "the program bench/seed")
	flag.StringVar(&b.photos, "photos", "", "a folder of camera JPEGs")
	flag.StringVar(&b.running, "server", "", "the URL of a server that another scenario started")
	flag.IntVar(&b.imported, "import", 20_000, "photos in a neighbour's import")
	flag.IntVar(&b.users, "users", 300, "users under load")
	flag.Float64Var(&b.rate, "rate", 750, "requests a second under load")
	flag.Float64Var(&b.uploadShare, "upload-share", 1,
		"the share of a user's rounds that reserve and complete; 1 weighs all five requests alike")
	flag.DurationVar(&b.duration, "duration", 10*time.Minute, "of the load")
	flag.Parse()
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(name string) bool { return scenarios[name] == nil }) {
		log.Fatalf("usage: scale [flags] SCENARIO...\nscenarios: %s", strings.Join(slices.Sorted(maps.Keys(scenarios)), " "))
	}
	for _, name := range flag.Args() {
		fmt.Printf("== %s\n", name)
		if err := b.run(*data, scenarios[name]); err != nil {
			fmt.Fprintln(os.Stderr, err) // not the log, which the OpenID provider's library takes over
			os.Exit(1)
		}
	}
}

func (b bench) run(data string, scenario func(context.Context, *bench) error) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, b.duration+time.Hour)
	defer cancel()
	if b.running != "" {
		b.Server = &rig.Server{URL: b.running}
		return scenario(ctx, &b)
	}
	if data == "" {
		data, err = os.MkdirTemp("", "albumen-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(data)
	}
	b.Server, err = rig.Start(ctx, rig.Settings(data))
	if err != nil {
		return err
	}
	defer func() { b.Stop() }()
	return scenario(ctx, &b)
}

func (b *bench) logIn(ctx context.Context, name string) (*client.Client, error) {
	user := client.New(b.URL)
	return user, user.LogIn(ctx, name+"@example.com", rig.Password)
}

// generate adds a user with that many media.
func (b *bench) generate(ctx context.Context, name string, media int, more ...string) (*client.Client, error) {
	if err := b.Command(ctx, b.seed, append([]string{"--name", name, "--media", fmt.Sprint(media)}, more...)...).Run(); err != nil {
		return nil, err
	}
	return b.logIn(ctx, name+"0")
}

// get reads a whole answer without parsing it: the client shares the machine's cores.
func get(ctx context.Context, user *client.Client, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, user.BaseURL()+"/api/v1"+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+user.Token())
	response, err := user.HTTP.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("GET %s: %s", path, response.Status)
	}
	return err
}

func show(what string, figures any) { fmt.Printf("%-46s %v\n", what, figures) }

func idle(ctx context.Context, b *bench) error {
	first := b.ReadyAfter
	var starts rig.Timings
	for range 10 {
		b.Stop()
		server, err := rig.Start(ctx, b.Environment)
		if err != nil {
			return err
		}
		b.Server = server
		starts.Add(b.ReadyAfter)
	}
	show("ready after the first start", first.Round(time.Millisecond))
	show("ready after a restart", &starts)
	memory := func(when string) {
		_, all := b.Memory()
		show("memory with children, "+when, fmt.Sprintf("%.0f MB", all))
	}
	time.Sleep(2 * time.Second)
	memory("after starting")
	if _, err := b.ingest(ctx, 50); err != nil {
		return err
	}
	memory("just after 50 photos")
	time.Sleep(45 * time.Second)
	memory("45 s later")
	return nil
}
