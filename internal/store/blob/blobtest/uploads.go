package blobtest

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/blob"
)

func (s Subject) aURLTakesOnlyWhatWasReserved(t *testing.T) {
	data := noise(1000)
	upload := uploadOf(data)
	target := s.target(t, upload, 1)
	wrong := [][]byte{noise(1001), data[:999]}
	if !s.IgnoresHash {
		wrong = append(wrong, noise(1000))
	}
	for _, body := range wrong {
		require.False(t, s.send(t, http.MethodPut, target, body).ok(), "%d bytes", len(body))
		s.requireMissing(t, upload.Key)
	}
	require.True(t, s.send(t, http.MethodPut, target, data).ok())
	s.requireHolds(t, upload.Key, data)
}

func (s Subject) aURLNeverReplaces(t *testing.T) {
	data, kept := noise(1000), noise(1000)
	upload := uploadOf(data)
	target := s.target(t, upload, 1)
	s.put(t, upload.Key, kept)
	require.Equal(t, http.StatusPreconditionFailed, s.send(t, http.MethodPut, target, data).status)
	delete(target.Headers, "If-None-Match")
	require.False(t, s.send(t, http.MethodPut, target, data).ok())
	s.requireHolds(t, upload.Key, kept)
}

func (s Subject) aURLExpires(t *testing.T) {
	data := noise(10)
	upload := uploadOf(data)
	target, err := s.SignPart(t.Context(), upload, upload.Span(1), time.Second)
	require.NoError(t, err)
	time.Sleep(2100 * time.Millisecond)
	require.Equal(t, http.StatusForbidden, s.send(t, http.MethodPut, target, data).status)
}

func (s Subject) beginTwoParts(t *testing.T) (upload blob.Upload, data []byte) {
	t.Helper()
	data = noise(blob.PartSize + 1000)
	upload = uploadOf(data)
	var err error
	upload.PartsID, err = s.BeginParts(t.Context(), upload.Key)
	require.NoError(t, err)
	return upload, data
}

func (s Subject) partsResumeAndJoin(t *testing.T) {
	upload, data := s.beginTwoParts(t)
	requireStored := func(want map[int]bool) {
		t.Helper()
		stored, err := s.StoredParts(t.Context(), upload)
		require.NoError(t, err)
		require.Equal(t, want, stored)
	}
	last := s.target(t, upload, 2)
	require.False(t, s.send(t, http.MethodPut, last, noise(1001)).ok())
	requireStored(map[int]bool{})

	s.sendPart(t, upload, 2, data)
	s.sendPart(t, upload, 2, data)
	requireStored(map[int]bool{2: true})
	require.Error(t, s.JoinParts(t.Context(), upload))
	s.requireMissing(t, upload.Key)

	s.sendPart(t, upload, 1, data)
	requireStored(map[int]bool{1: true, 2: true})
	require.NoError(t, s.JoinParts(t.Context(), upload))
	require.NoError(t, s.JoinParts(t.Context(), upload), "joining twice is joining once")
	_, err := s.StoredParts(t.Context(), upload)
	require.ErrorIs(t, err, blob.ErrNotFound)

	s.send(t, http.MethodPut, last, noise(1000))
	s.requireHolds(t, upload.Key, data)
}

func (s Subject) joiningNeverReplaces(t *testing.T) {
	upload, data := s.beginTwoParts(t)
	s.sendPart(t, upload, 1, data)
	s.sendPart(t, upload, 2, data)
	kept := noise(10)
	s.put(t, upload.Key, kept)
	require.NoError(t, s.JoinParts(t.Context(), upload))
	s.requireHolds(t, upload.Key, kept)
}

func (s Subject) unfinishedPartsAreFound(t *testing.T) {
	upload, data := s.beginTwoParts(t)
	s.sendPart(t, upload, 2, data)
	begunBefore := func(moment time.Time) (found bool) {
		for unfinished, err := range s.Unfinished(t.Context(), moment) {
			require.NoError(t, err)
			found = found || unfinished.Key == upload.Key && unfinished.PartsID == upload.PartsID
		}
		return found
	}
	require.False(t, begunBefore(time.Now().Add(-time.Hour)))
	require.True(t, begunBefore(time.Now().Add(time.Hour)))

	require.NoError(t, s.AbortParts(t.Context(), upload.Key, upload.PartsID))
	require.NoError(t, s.AbortParts(t.Context(), upload.Key, upload.PartsID), "one that is gone counts as discarded")
	require.False(t, begunBefore(time.Now().Add(time.Hour)))
	_, err := s.StoredParts(t.Context(), upload)
	require.ErrorIs(t, err, blob.ErrNotFound)
	require.ErrorIs(t, s.JoinParts(t.Context(), upload), blob.ErrNotFound)
}
