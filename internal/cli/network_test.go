package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/cli/importer"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

func TestAnInterruptedUploadResumesInsideAFile(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	large := append(photo(t, 1), bytes.Repeat([]byte("0123456"), blob.PartSize/7+1000)...)
	archive := filepath.Join(write(t, t.TempDir(), files{"one.zip": zipped(t, files{"large.jpg": large})}), "one.zip")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var puts, stored atomic.Int64
	d.behind(func(w http.ResponseWriter, r *http.Request, onward http.Handler) {
		if r.Method == http.MethodPut && puts.Add(1) == 2 {
			interrupt()
			panic(http.ErrAbortHandler)
		}
		if r.Method == http.MethodPut {
			stored.Add(r.ContentLength)
		}
		onward.ServeHTTP(w, r)
	})
	stopped := d.runWith(ctx, "", "upload", archive)
	require.Equal(t, cli.ExitInterrupted, stopped.code)
	require.Contains(t, stopped.out, "0 uploaded (0 B), 0 duplicate, 0 skipped, 0 failed, 1 not done yet")

	require.Equal(t, [4]int{1, 0, 0, 0}, counts(d.upload(cli.ExitOK, archive)))
	require.EqualValues(t, len(large), stored.Load(), "no part is sent twice")
	require.Equal(t, client.FileOf("", large).SHA256, d.named("large.jpg").SHA256)
}

func TestLostAnswersAndExpiredURLsDoNothingTwice(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, t.TempDir(), files{"a.jpg": photo(t, 1), "a.xmp": xmp(`dc:description="Hello"`), "b.jpg": photo(t, 2)})
	var seen sync.Map
	d.behind(func(w http.ResponseWriter, r *http.Request, onward http.Handler) {
		first := func(what string) bool {
			_, again := seen.LoadOrStore(what+r.Method+r.URL.Path, true)
			return !again
		}
		switch {
		case !strings.HasPrefix(r.URL.Path, "/api/") && first("expired"):
			w.WriteHeader(http.StatusForbidden)
		case !strings.HasSuffix(r.URL.Path, "/me") && !strings.HasSuffix(r.URL.Path, "/months") && first("lost"):
			onward.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
		default:
			onward.ServeHTTP(w, r)
		}
	})
	require.Equal(t, [4]int{2, 0, 0, 0}, counts(d.upload(cli.ExitOK, "--album=Once", dir)))
	require.Equal(t, []string{"Once: a.jpg b.jpg"}, d.albums())
	require.Equal(t, "Hello", d.named("a.jpg").Caption)
	require.Zero(t, d.Account().Storage.ReservedBytes)
	require.Equal(t, 2, d.export(cli.ExitOK, t.TempDir()).Downloaded)
}

func TestOnlyVerifiedBytesCountAsUploaded(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	for damaged, want := range map[int64][4]int{2: {1, 0, 0, 0}, 3: {0, 0, 0, 1}} {
		d := newDesk(t, server)
		var puts atomic.Int64
		d.behind(func(w http.ResponseWriter, r *http.Request, onward http.Handler) {
			if r.Method == http.MethodPut && puts.Add(1) <= damaged {
				body, _ := io.ReadAll(r.Body)
				body[len(body)/2] ^= 1
				r.Body = io.NopCloser(bytes.NewReader(body))
			}
			onward.ServeHTTP(w, r)
		})
		require.Equal(t, want, counts(d.upload(want[3], write(t, t.TempDir(), files{"a.jpg": photo(t, 1)}))))
		require.Len(t, d.Names("/media"), want[0])
	}
}

func TestAServerThatVerifiesNothingIsNotTakenAtItsWord(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	d.behind(func(w http.ResponseWriter, r *http.Request, onward http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/check") {
			onward.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		onward.ServeHTTP(answer, r)
		fmt.Fprint(w, strings.ReplaceAll(answer.Body.String(), `"ready"`, `"processing"`))
	})
	report := d.upload(cli.ExitFailed, "--verify-for=100ms", write(t, t.TempDir(), files{"a.jpg": photo(t, 1)}))
	require.Equal(t, [4]int{0, 0, 0, 1}, counts(report))
	require.Contains(t, report.Failed[0].Reason, "keep the file")
}

func TestAServerThatGoesAwayEndsTheRun(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	var away atomic.Bool
	d.behind(func(w http.ResponseWriter, r *http.Request, onward http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/complete") {
			away.Store(true)
		}
		if away.Load() {
			panic(http.ErrAbortHandler)
		}
		onward.ServeHTTP(w, r)
	})
	many := files{}
	for n := range 60 {
		many[fmt.Sprint(n, ".png")] = apptest.Noise()
	}
	dir := write(t, t.TempDir(), many)
	var report importer.Report
	require.NoError(t, json.Unmarshal([]byte(d.run(cli.ExitUnreachable, "upload", "--json", "--retry-for=0", dir).out), &report))
	require.Equal(t, []int{0, 60}, []int{report.Uploaded, report.Remaining})

	d.env["ALBUMEN_URL"] = d.BaseURL()
	require.Equal(t, [4]int{60, 0, 0, 0}, counts(d.upload(cli.ExitOK, dir)))
	require.Zero(t, d.Account().Storage.ReservedBytes)
}
