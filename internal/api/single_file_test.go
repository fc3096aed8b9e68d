package api_test

import (
	"bytes"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestOnePostUploadsAFile(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	album := u.NewAlbum("Shortcuts")
	token := u.Must("POST", "/me/tokens", JSON{"name": "Shortcut", "scope": "upload"})["token"].(string)
	post := func(status int, query, contentType string, body []byte) JSON {
		t.Helper()
		reply := u.Raw("POST", "/api/v1/files?"+query, body, "Authorization", "Bearer "+token, "Content-Type", contentType)
		require.Equal(t, status, reply.Status, string(reply.Body))
		var answer JSON
		require.NoError(t, json.Unmarshal(reply.Body, &answer))
		return answer
	}
	form := func(files ...[]byte) (contentType string, body []byte) {
		var written bytes.Buffer
		writer := multipart.NewWriter(&written)
		require.NoError(t, writer.WriteField("note", "first"))
		for _, file := range files {
			part, err := writer.CreateFormFile("file", "사진.png")
			require.NoError(t, err)
			_, err = part.Write(file)
			require.NoError(t, err)
		}
		require.NoError(t, writer.Close())
		return writer.FormDataContentType(), written.Bytes()
	}

	// curl calls any body a form unless it is told otherwise.
	photo := apptest.PaddedNoise(2 << 20)
	first := post(http.StatusOK, "name=a.png&modifiedAt=2020-05-05T05:05:05Z&albumId="+album, "application/x-www-form-urlencoded", photo)
	require.Equal(t, "2020-05-05T05:05:05", u.Processed(first["mediaId"].(string)).TakenLocal)
	require.Equal(t, JSON{"mediaId": first["mediaId"], "duplicate": true, "trashed": false}, post(http.StatusOK, "name=b.png", "", photo))
	kind, body := form(apptest.Noise())
	post(http.StatusOK, "albumId="+album, kind, body)

	require.Equal(t, "invalid_name", post(http.StatusUnprocessableEntity, "", "", apptest.Noise())["code"])
	require.Equal(t, "empty_file", post(http.StatusUnprocessableEntity, "name=c.png", "", nil)["code"])
	require.Equal(t, "unsupported_type", post(http.StatusUnprocessableEntity, "name=c.pdf", "", apptest.Noise())["code"])
	kind, body = form(apptest.Noise(), apptest.Noise())
	post(http.StatusUnprocessableEntity, "", kind, body)
	kind, body = form(apptest.PaddedNoise(10_000))
	post(http.StatusBadRequest, "", kind, body[:len(body)-5000])
	require.ElementsMatch(t, []string{"a.png", "사진.png"}, u.Names("/media"))
	require.ElementsMatch(t, []string{"a.png", "사진.png"}, u.Names("/media?albumId="+album))
}
