package api_test

import (
	"crypto/rand"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/jpeg"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func sidecarWith(attributes string) []byte {
	return []byte(`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:o="urn:other/"
		xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/" ` + attributes + `/></rdf:RDF>`)
}

func TestASidecarIsTakenBeforeOrAfterItsPhotoIsRead(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=100KiB")
	u := s.SignUp()
	inside := append([]byte(jpeg.XMPLabel), sidecarWith(`xmp:Rating="2" xmp:Label="Blue" dc:title="Inside"`)...)
	id := u.Add("a.jpg", fixture.WithSegment(fixture.JPEG(t, fixture.Options{}), byte(jpeg.APP1), inside), "").ID
	path := "/media/" + id + "/sidecar"
	marks := func() []any {
		m := u.Get(id)
		return []any{m.Title, m.Rating, m.Label}
	}
	require.Equal(t, []any{"Inside", 2, "Blue"}, marks())
	u.Refused(http.StatusNotFound, "not_found", http.MethodGet, path, nil)

	s.Exec("UPDATE media SET state = 'processing' WHERE id = ?", id)
	require.NoError(t, u.PutSidecar(t.Context(), id, sidecarWith(`xmp:Rating="4" dc:title="Beside"`)))
	s.Exec("UPDATE media SET state = 'ready' WHERE id = ?", id)
	require.Eventually(t, func() bool { return u.Get(id).Rating == 4 }, apptest.Patience, apptest.Patience/2000)

	u.Must(http.MethodPost, "/media/edit", apptest.JSON{"ids": []string{id}, "rating": 1, "title": "Typed"})
	last := sidecarWith(`xmp:Rating="3" dc:title="Beside"`)
	require.NoError(t, u.PutSidecar(t.Context(), id, last))
	require.Equal(t, []any{"Typed", 3, "Blue"}, marks(), "only what changed in it replaces an edit")

	var noise strings.Builder
	for noise.Len() < 300<<10 {
		noise.WriteString(rand.Text())
	}
	tooLarge := apptest.JSON{"xmp": sidecarWith(`o:a="` + noise.String() + `"`)}
	u.Refused(http.StatusUnprocessableEntity, "quota_exceeded", http.MethodPut, path, tooLarge)
	u.Refused(http.StatusUnprocessableEntity, "invalid_sidecar", http.MethodPut, path, apptest.JSON{"xmp": last[:len(last)-20]})
	kept, err := u.Sidecar(t.Context(), id)
	require.NoError(t, err)
	require.Equal(t, last, kept)
}

func TestOnlyTheDiskLimitsTheFirstAccountUnlessAQuotaIsSet(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	first, second := s.SignUp(), s.SignUp()
	require.True(t, first.Account().Storage.Unlimited)
	require.Positive(t, first.Account().Room())
	require.Nil(t, second.Account().DiskFreeBytes)
	require.EqualValues(t, 100<<30, second.Account().Storage.LimitBytes)
	files := []apptest.JSON{
		{"name": "a.mov", "size": 60 << 30, "sha256": strings.Repeat("a", 64)},
		{"name": "b.mov", "size": 41 << 30, "sha256": strings.Repeat("b", 64)},
	}
	first.Must(http.MethodPost, "/uploads", apptest.JSON{"files": files})
	require.EqualValues(t, 101<<30, first.Account().Storage.ReservedBytes)

	chosen := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=100GiB").SignUp().Account().Storage
	require.Equal(t, []any{int64(100 << 30), false}, []any{chosen.LimitBytes, chosen.Unlimited})
}
