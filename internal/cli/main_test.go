package cli_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/cli/exporter"
	"albumen/internal/cli/importer"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// desk is a user at a computer of their own.
type desk struct {
	*apptest.User
	t   *testing.T
	env map[string]string
}

func newDesk(t *testing.T, server *apptest.Server) *desk {
	user := server.SignUp()
	return &desk{
		User: user, t: t,
		env: map[string]string{"ALBUMEN_URL": server.URL, "ALBUMEN_TOKEN": user.Token(), "ALBUMEN_CONFIG_DIR": t.TempDir()},
	}
}

type result struct {
	code     int
	out, err string
}

func (d *desk) runWith(ctx context.Context, input string, args ...string) result {
	var out, errs bytes.Buffer
	code := cli.Run(ctx, args,
		cli.Console{In: strings.NewReader(input), Out: &out, Err: &errs, Getenv: func(name string) string { return d.env[name] }})
	return result{code, out.String(), errs.String()}
}

// run runs a command that must end with this exit code.
func (d *desk) run(code int, args ...string) result {
	d.t.Helper()
	r := d.runWith(d.t.Context(), "", args...)
	require.Equal(d.t, code, r.code, "%v\n%s%s", args, r.out, r.err)
	return r
}

func (d *desk) upload(code int, args ...string) (report importer.Report) {
	d.t.Helper()
	require.NoError(d.t, json.Unmarshal([]byte(d.run(code, append([]string{"upload", "--json"}, args...)...).out), &report))
	return report
}

func (d *desk) export(code int, args ...string) (report exporter.Report) {
	d.t.Helper()
	require.NoError(d.t, json.Unmarshal([]byte(d.run(code, append([]string{"export", "--json"}, args...)...).out), &report))
	return report
}

// counts are the uploaded, duplicate, skipped and failed files.
func counts(r importer.Report) [4]int {
	return [4]int{r.Uploaded, r.Duplicate, len(r.Skipped), len(r.Failed)}
}

// media reads the library and the archive in full.
func (d *desk) media() (all []client.Medium) {
	d.t.Helper()
	for _, shelf := range exporter.Shelves {
		for medium, err := range client.All[client.Medium](d.t.Context(), d.Client, "/media?shelf="+shelf) {
			require.NoError(d.t, err)
			all = append(all, d.Get(medium.ID))
		}
	}
	return all
}

func (d *desk) named(name string) client.Medium {
	d.t.Helper()
	all := d.media()
	at := slices.IndexFunc(all, func(m client.Medium) bool { return m.Name == name })
	require.GreaterOrEqual(d.t, at, 0, "no medium is called %s", name)
	return all[at]
}

// albums describes each album as "Parent/Title: names", except the one that an account starts with.
func (d *desk) albums() (lines []string) {
	d.t.Helper()
	var rows []struct {
		ID   string
		Path []string
	}
	require.NoError(d.t, json.Unmarshal([]byte(d.run(cli.ExitOK, "albums", "--json").out), &rows))
	for _, row := range rows {
		names := slices.Sorted(slices.Values(d.Names("/media?albumId=" + row.ID)))
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s", strings.Join(row.Path, "/"), strings.Join(names, " "))))
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "My photos:" })
}

// behind puts a proxy between the desk and its server. The signed URLs of every store go through it too.
func (d *desk) behind(intercept func(w http.ResponseWriter, r *http.Request, onward http.Handler)) {
	server, err := url.Parse(d.BaseURL())
	require.NoError(d.t, err)
	const elsewhere = "/store/"
	proxy := &httputil.ReverseProxy{
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.Header.Del("Accept-Encoding")
			if rest, ok := strings.CutPrefix(r.In.RequestURI, elsewhere); ok {
				r.Out.URL, _ = url.Parse("http://" + rest)
				r.Out.Host = ""
			} else {
				r.SetURL(server)
			}
		},
		ModifyResponse: func(response *http.Response) error {
			if !strings.HasPrefix(response.Request.URL.Path, "/api/") {
				return nil
			}
			body, err := io.ReadAll(response.Body)
			response.Header.Del("Content-Length")
			response.ContentLength = -1
			response.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(body), `":"http://`, `":"`+elsewhere)))
			return err
		},
	}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { intercept(w, r, proxy) }))
	d.t.Cleanup(front.Close)
	d.env["ALBUMEN_URL"] = front.URL
}

type files = map[string][]byte

func write(t *testing.T, dir string, content files) string {
	t.Helper()
	for name, data := range content {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, data, 0o644))
	}
	return dir
}

func zipped(t *testing.T, content files) []byte {
	t.Helper()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for name, data := range content {
		entry, err := writer.Create(name)
		require.NoError(t, err)
		_, err = entry.Write(data)
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	return archive.Bytes()
}

func photo(t *testing.T, seed int) []byte { return fixture.JPEG(t, fixture.Options{Seed: seed}) }

func xmp(attributes string) []byte {
	return []byte(`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
		xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/" ` + attributes + `/></rdf:RDF>`)
}
