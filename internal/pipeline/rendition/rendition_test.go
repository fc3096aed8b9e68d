package rendition_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/keyring"
	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/sandbox"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
	"albumen/internal/testkit/fixture"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

var keys = blob.Keys{UserID: "user", MediaID: "medium"}

func makerOf(t *testing.T, original []byte) rendition.Maker {
	t.Helper()
	store := disk.New(t.TempDir(), keyring.New("a key that is long enough for the tests"))
	require.NoError(t, store.Put(t.Context(), keys.Original(), bytes.NewReader(original), int64(len(original))))
	pool := sandbox.NewPool(sandbox.Options{})
	t.Cleanup(pool.Close)
	return rendition.Maker{Store: store, Pool: pool}
}

func requireNotStored(t *testing.T, maker rendition.Maker, key string) {
	t.Helper()
	_, err := maker.Store.Size(t.Context(), key)
	require.ErrorIs(t, err, blob.ErrNotFound)
}

func TestMakeStoresBothRenditions(t *testing.T) {
	photo := fixture.JPEG(t, fixture.Options{Width: 800, Height: 400, Taken: "2024-06-01T23:04:05", Offset: "+00:00"})
	maker, sum := makerOf(t, photo), fmt.Sprintf("%x", sha256.Sum256(photo))
	report, err := maker.Make(t.Context(), rendition.Request{Keys: keys, SHA256: sum, Edits: edits.Edits{Rotation: 270}})
	require.NoError(t, err)
	require.Equal(t, sum, report.SHA256)
	require.Equal(t, 400, report.Metadata.Width)
	require.Equal(t, new(0), report.Metadata.Taken.Offset)
	require.NotEmpty(t, report.Placeholder)
	for key, width := range map[string]int{keys.Tile(): 320, keys.Preview(): 400} {
		object, err := maker.Store.Open(t.Context(), key)
		require.NoError(t, err)
		config, err := jpeg.DecodeConfig(object)
		require.NoError(t, err)
		require.NoError(t, object.Close())
		require.Equal(t, width, config.Width)
	}

	text, err := json.Marshal(report)
	require.NoError(t, err)
	var again meta.Report
	require.NoError(t, json.Unmarshal(text, &again))
	require.Equal(t, report, again)
}

func TestNothingIsStoredForTheWrongBytesOrABadFile(t *testing.T) {
	photo := fixture.JPEG(t, fixture.Options{})
	maker := makerOf(t, photo)
	report, err := maker.Make(t.Context(), rendition.Request{Keys: keys, SHA256: "another"})
	require.NoError(t, err)
	require.Equal(t, meta.Report{SHA256: fmt.Sprintf("%x", sha256.Sum256(photo))}, report)
	requireNotStored(t, maker, keys.Tile())

	failure, err := maker.MakePlayback(t.Context(), rendition.Video{Keys: keys})
	require.NoError(t, err)
	require.Equal(t, meta.NoClip, failure.Code)
	requireNotStored(t, maker, keys.Playback())

	maker = makerOf(t, photo[:len(photo)*3/4])
	report, err = maker.Make(t.Context(), rendition.Request{Keys: keys})
	require.NoError(t, err)
	require.Equal(t, meta.Truncated, report.Failure.Code)
	requireNotStored(t, maker, keys.Preview())

	_, err = maker.Make(t.Context(), rendition.Request{Keys: blob.Keys{UserID: "user", MediaID: "gone"}})
	require.ErrorIs(t, err, blob.ErrNotFound)
}

// metered hides that a store's objects are files, as a remote store's aren't, and counts what is read of them.
type metered struct {
	blob.Store
	streamed, ranged int
}

type meteredObject struct {
	blob.Object
	store *metered
}

func (m *metered) Open(ctx context.Context, key string) (blob.Object, error) {
	object, err := m.Store.Open(ctx, key)
	return meteredObject{object, m}, err
}

func (o meteredObject) Read(p []byte) (int, error) {
	n, err := o.Object.Read(p)
	o.store.streamed += n
	return n, err
}

func (o meteredObject) ReadAt(p []byte, offset int64) (int, error) {
	o.store.ranged += len(p)
	return o.Object.ReadAt(p, offset)
}

func TestARemoteOriginalIsStreamedOnce(t *testing.T) {
	film := fixture.Video(t, fixture.Options{}, "mp4")
	index := bytes.LastIndex(film, []byte("moov")) - 4
	long := slices.Concat(film[:index], fixture.Box("free", make([]byte, 70<<20)), film[index:])
	for mostInRanges, original := range map[int][]byte{0: film, 3 << 20: long} {
		maker := makerOf(t, original)
		store := &metered{Store: maker.Store}
		maker.Store = store
		report, err := maker.Make(t.Context(), rendition.Request{Keys: keys})
		require.NoError(t, err)
		require.Empty(t, report.Failure)
		require.Equal(t, meta.PlayCopy, report.Metadata.Playback)
		require.Equal(t, len(original), store.streamed)
		require.LessOrEqual(t, store.ranged, mostInRanges)

		failure, err := maker.MakePlayback(t.Context(), rendition.Video{Keys: keys})
		require.NoError(t, err)
		require.Empty(t, failure)
		size, err := store.Size(t.Context(), keys.Playback())
		require.NoError(t, err)
		sideData := binary.BigEndian.Uint32(film[bytes.Index(film, []byte("mdat"))+4:])
		require.InDelta(t, len(film)-int(sideData), size, 200)
	}
}
