package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"albumen/internal/testkit/apptest"
)

// largeFolder fills one folder with copies of a small photo, since a listing costs the same whatever its files hold.
func (b bench) largeFolder(ctx context.Context, h home) error {
	folder := filepath.Join(b.work, "large")
	defer os.RemoveAll(folder)
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	photo := apptest.Noise()
	for i := range *files {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("IMG_%06d.png", i)), photo, 0o600); err != nil {
			return err
		}
	}
	first, err := h.copyWith(ctx, "nextcloud", folder, "--transfers=32", unpaced)
	if err != nil {
		return err
	}
	fmt.Printf("%d small duplicates, first run with 32 transfers: %.1f s\n", *files, first.Seconds())
	for _, vendor := range []string{"other", "nextcloud"} {
		second, err := h.copyWith(ctx, vendor, folder)
		if err != nil {
			return err
		}
		fmt.Printf("second run, vendor %s: %.2f s\n", vendor, second.Seconds())
	}
	for range 3 {
		if err := h.measure(ctx, "list all properties", "PROPFIND", "DCIM", nil, http.StatusMultiStatus); err != nil {
			return err
		}
	}
	return nil
}

// largeVideo sends noise behind a video's first bytes, with no length.
func largeVideo(ctx context.Context, h home) error {
	noise := make([]byte, 1e6)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	pieces := []io.Reader{strings.NewReader("\x00\x00\x00\x10ftypisom\x00\x00\x00\x00")}
	for range *videoBytes {
		pieces = append(pieces, bytes.NewReader(noise))
	}
	what := fmt.Sprintf("a video of %d MB", *videoBytes)
	return h.measure(ctx, what, http.MethodPut, "film.mp4", io.MultiReader(pieces...), http.StatusCreated)
}

// measure prints how long a request takes, and by how much the server's memory grows meanwhile.
func (h home) measure(ctx context.Context, what, method, path string, body io.Reader, want int) error {
	request, err := http.NewRequestWithContext(ctx, method, h.login.URL+path, body)
	if err != nil {
		return err
	}
	request.SetBasicAuth(h.login.Username, h.login.Password)
	before, _ := h.Memory()
	peak, began := before, time.Now()
	done := make(chan error, 1)
	var answered int64
	go func() {
		var err error
		answered, err = readAnswer(request, want)
		done <- err
	}()
	for {
		select {
		case err := <-done:
			fmt.Printf("%s: %.2f s, %.1f MB answered, the server grew from %.0f to %.0f MB\n",
				what, time.Since(began).Seconds(), float64(answered)/1e6, before, peak)
			return err
		case <-time.After(10 * time.Millisecond):
			now, _ := h.Memory()
			peak = max(peak, now)
		}
	}
}

func readAnswer(request *http.Request, want int) (int64, error) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != want {
		return 0, fmt.Errorf("%s answered %s", request.Method, response.Status)
	}
	return io.Copy(io.Discard, response.Body)
}
