// Package blobtest is the one suite that every store passes.
package blobtest

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
)

// Store is a store that signs its own URLs.
type Store interface {
	blob.Store
	blob.Signer
}

// Subject is a store under test.
type Subject struct {
	Store
	Base        string // goes before URLs that start with "/"
	IgnoresHash bool   // the store doesn't check an upload's hash, which the contract allows
}

// Run tests the contract of blob.Store and blob.Signer.
func Run(t *testing.T, s Subject) {
	for name, test := range map[string]func(*testing.T){
		"objects come back whole":             s.objectsComeBackWhole,
		"objects can be read anywhere":        s.objectsCanBeReadAnywhere,
		"a short body stores nothing":         s.aShortBodyStoresNothing,
		"many are listed and deleted":         s.manyAreListedAndDeleted,
		"a URL takes only what was reserved":  s.aURLTakesOnlyWhatWasReserved,
		"a URL never replaces":                s.aURLNeverReplaces,
		"a URL expires":                       s.aURLExpires,
		"parts resume and join":               s.partsResumeAndJoin,
		"joining never replaces":              s.joiningNeverReplaces,
		"unfinished parts are found":          s.unfinishedPartsAreFound,
		"downloads have our type and name":    s.downloadsHaveOurTypeAndName,
		"downloads need their own signatures": s.downloadsNeedTheirOwnSignatures,
	} {
		t.Run(name, test)
	}
}

func newKeys() blob.Keys { return blob.Keys{UserID: id.New(), MediaID: id.New()} }

func noise(size int) []byte {
	data := make([]byte, size)
	rand.Read(data)
	return data
}

func uploadOf(data []byte) blob.Upload {
	hash := sha256.Sum256(data)
	return blob.Upload{Key: newKeys().Original(), Size: int64(len(data)), SHA256: hex.EncodeToString(hash[:])}
}

func (s Subject) put(t *testing.T, key string, data []byte) {
	t.Helper()
	require.NoError(t, s.Put(t.Context(), key, bytes.NewReader(data), int64(len(data))))
}

func (s Subject) requireHolds(t *testing.T, key string, want []byte) {
	t.Helper()
	object, err := s.Open(t.Context(), key)
	require.NoError(t, err)
	defer object.Close()
	got, err := io.ReadAll(object)
	require.NoError(t, err)
	require.True(t, bytes.Equal(want, got), "%s holds other bytes", key)
}

func (s Subject) requireMissing(t *testing.T, key string) {
	t.Helper()
	_, err := s.Size(t.Context(), key)
	require.ErrorIs(t, err, blob.ErrNotFound)
	_, err = s.Open(t.Context(), key)
	require.ErrorIs(t, err, blob.ErrNotFound)
}

func (s Subject) target(t *testing.T, upload blob.Upload, number int) blob.Target {
	t.Helper()
	target, err := s.SignPart(t.Context(), upload, upload.Span(number), time.Hour)
	require.NoError(t, err)
	return target
}

type answer struct {
	status int // 0 if the server hung up, as some do to refuse a body
	header http.Header
	body   []byte
}

func (a answer) ok() bool { return a.status/100 == 2 }

func (s Subject) send(t *testing.T, method string, target blob.Target, body []byte) answer {
	t.Helper()
	if strings.HasPrefix(target.URL, "/") {
		target.URL = s.Base + target.URL
	}
	request, err := http.NewRequestWithContext(t.Context(), method, target.URL, bytes.NewReader(body))
	require.NoError(t, err)
	request.Close = true // a refused body spoils the connection
	for name, value := range target.Headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	defer response.Body.Close()
	received, _ := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, received}
}

func (s Subject) sendPart(t *testing.T, upload blob.Upload, number int, whole []byte) {
	t.Helper()
	span := upload.Span(number)
	got := s.send(t, http.MethodPut, s.target(t, upload, number), whole[span.Offset:][:span.Size])
	require.True(t, got.ok(), "%d %s", got.status, got.body)
}
