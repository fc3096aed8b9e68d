package clustertest

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/blob"
	"albumen/internal/store/blob/s3"
	"albumen/internal/testkit/localcluster"
)

// tracedStore is Compose's S3 server under strace, with a bucket named "photos".
type tracedStore struct {
	*s3.Store
	t             *testing.T
	bucket, trace string
	read          int // how much of the trace has been looked at
}

// startTraced gives strace these options, in which BUCKET stands for the bucket's folder.
func startTraced(t *testing.T, options string) *tracedStore {
	folder, port := t.TempDir(), localcluster.FreePort()
	traced := &tracedStore{t: t, bucket: filepath.Join(folder, "photos"), trace: filepath.Join(t.TempDir(), "trace")}
	program, err := localcluster.BuildStore(t.Context())
	require.NoError(t, err)
	cluster := localcluster.Own(t)
	service, err := cluster.Run(t.Context(), localcluster.Program{
		Name: "store", Port: port, Env: []string{"ROOT_ACCESS_KEY=" + localcluster.User, "ROOT_SECRET_KEY=" + cluster.Secret},
		Command: slices.Concat(
			[]string{"strace", "--follow-forks", "--decode-fds", "--output", traced.trace},
			strings.Fields(strings.ReplaceAll(options, "BUCKET", traced.bucket)),
			[]string{program, fmt.Sprint("127.0.0.1:", port), folder}),
	})
	require.NoError(t, err)
	traced.Store, err = s3.Open(t.Context(), s3.Settings{
		Bucket: "photos", Endpoint: "http://" + service.Address(), AccessKey: localcluster.User, SecretKey: cluster.Secret,
	})
	require.NoError(t, err)
	require.NoError(t, traced.CreateBucket(t.Context()))
	return traced
}

// A file that is being written has no name, and shows as "#" and its inode. A bucket's first has a temporary name.
const newFile = `<[^>]*/(#\d+|\.sgwtmp/\w+\.\d+)>`

// The calls that matter, by the names under which the test expects them.
var steps = []struct {
	call *regexp.Regexp
	name string
}{
	{regexp.MustCompile(`(write|copy_file_range)\(.*` + newFile), "write"},
	{regexp.MustCompile(`fsetxattr\(.*"user\.(etag|part-crc64nvme)"`), "set $1"},
	{regexp.MustCompile(`fsync\(\d+` + newFile), "sync"},
	{regexp.MustCompile(`fsync\(\d+<.*/(photos[^>]*)>`), "sync $1"},
	{regexp.MustCompile(` (linkat|renameat2?)\(`), "link"},
	{regexp.MustCompile(`unlinkat\(.*"(photos/originals/u/\w+)"`), "unlink $1"},
	{regexp.MustCompile(`write\(\d+<(TCP|socket).*"HTTP/1.1 200`), "answer"},
}

// expect finds these steps, with no others between them, in what the server did since the last call.
func (s *tracedStore) expect(want ...string) {
	s.t.Helper()
	var done string
	// strace writes an answer down a moment after the client has it.
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(often) {
		trace, err := os.ReadFile(s.trace)
		require.NoError(s.t, err)
		done = namesOfSteps(string(trace[s.read:]))
		if strings.Contains(done, strings.Join(want, "\n")) {
			s.read = len(trace)
			return
		}
	}
	require.Failf(s.t, "the server took other steps", "want:\n%s\n\ngot:\n%s", strings.Join(want, "\n"), done)
}

func namesOfSteps(trace string) string {
	var names []string
	for line := range strings.Lines(trace) {
		for _, step := range steps {
			if match := step.call.FindStringSubmatchIndex(line); match != nil {
				names = append(names, string(step.call.ExpandString(nil, step.name, line, match)))
				break
			}
		}
	}
	return strings.Join(slices.Compact(names), "\n")
}

// sendPart sends a part as a client does.
func (s *tracedStore) sendPart(upload blob.Upload, data []byte) {
	target, err := s.SignPart(s.t.Context(), upload, upload.Span(1), time.Hour)
	require.NoError(s.t, err)
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPut, target.URL, bytes.NewReader(data))
	require.NoError(s.t, err)
	answer, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer answer.Body.Close()
	require.Equal(s.t, http.StatusOK, answer.StatusCode)
}

// thenSyncs adds the syncs of a path and of each folder above it, and then the answer.
func thenSyncs(path string, before ...string) []string {
	for ; path != "."; path = filepath.Dir(path) {
		before = append(before, "sync "+path)
	}
	return append(before, "answer")
}

func TestTheStoreSyncsBeforeItAnswers(t *testing.T) {
	clusterTest(t)
	// With --successful-only, a call is written down once it has returned.
	store := startTraced(t, "--successful-only --trace=write,copy_file_range,fsetxattr,fsync,linkat,/renameat,unlinkat")
	ctx, data := t.Context(), bytes.Repeat([]byte("photo"), 1000)
	size := int64(len(data))

	require.NoError(t, store.Put(ctx, "originals/u/whole", bytes.NewReader(data), size))
	store.expect(thenSyncs("photos/originals/u/whole", "write", "set etag", "sync", "link")...)

	partsID, err := store.BeginParts(ctx, "originals/u/joined")
	require.NoError(t, err)
	upload := blob.Upload{Key: "originals/u/joined", Size: size, PartsID: partsID}
	store.sendPart(upload, data)
	parts, err := filepath.Glob(filepath.Join(store.bucket, ".sgwtmp/multipart/*/*/1"))
	require.NoError(t, err)
	require.Len(t, parts, 1)
	part := "photos" + strings.TrimPrefix(parts[0], store.bucket)
	store.expect(thenSyncs(part, "write", "set etag", "sync", "set part-crc64nvme", "sync", "link")...)

	require.NoError(t, store.JoinParts(ctx, upload))
	store.expect(thenSyncs("photos/originals/u/joined", "write", "set etag", "sync", "link")...)

	require.Empty(t, store.Delete(ctx, []string{"originals/u/whole"}))
	store.expect(thenSyncs("photos/originals/u", "unlink photos/originals/u/whole")...)
}

func TestTheStoreVouchesForNothingThatItCouldNotSync(t *testing.T) {
	clusterTest(t)
	store := startTraced(t, "--trace=fsync --inject=fsync:error=EIO --trace-path=BUCKET/originals/unlucky")
	ctx := t.Context()
	require.NoError(t, store.Put(ctx, "originals/lucky/photo", strings.NewReader("photo"), 5))

	require.ErrorContains(t, store.Put(ctx, "originals/unlucky/photo", strings.NewReader("photo"), 5), "InternalError")
	require.FileExists(t, filepath.Join(store.bucket, "originals/unlucky/photo"))
	_, err := store.Size(ctx, "originals/unlucky/photo")
	require.ErrorContains(t, err, "StatusCode: 500", "completing the upload would acknowledge it")
}
