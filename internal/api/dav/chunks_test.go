package dav_test

import (
	"crypto/md5"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

// chunks sends a request about the transfer "t".
func (h home) chunks(status int, method, name string, body []byte, headers ...string) apptest.Reply {
	h.t.Helper()
	headers = append(headers, "Destination", h.URL+"/remote.php/dav/files/"+h.phone.Username+"/a.png")
	reply := h.phone.Ask(method, "/remote.php/dav/uploads/"+h.phone.Username+"/t"+name, body, headers...)
	require.Equal(h.t, status, reply.Status, "%s %s: %s", method, name, reply.Body)
	return reply
}

func TestChunksBecomeAFileOnlyWhenAllAreThere(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	photo := apptest.PaddedNoise(3000)
	h.chunks(http.StatusNotFound, "PUT", "/1", photo[:1000])
	h.chunks(http.StatusCreated, "MKCOL", "", nil)
	h.chunks(http.StatusMethodNotAllowed, "MKCOL", "", nil)
	h.chunks(http.StatusBadRequest, "MOVE", "/.file", nil)
	h.chunks(http.StatusCreated, "PUT", "/000001", make([]byte, 77))
	h.chunks(http.StatusCreated, "PUT", "/000001", photo[:1000])
	h.chunks(http.StatusBadRequest, "MOVE", "/.file", nil, "OC-Total-Length", fmt.Sprint(len(photo)))

	// A last chunk that was cut counts as missing even though no total was declared.
	cutPath := "/remote.php/dav/uploads/" + h.phone.Username + "/t/000002"
	require.GreaterOrEqual(t, h.sendRaw(cutPath, "Content-Length: 1000", photo[1000:1500]), 400)
	require.NotContains(t, string(h.chunks(http.StatusMultiStatus, "PROPFIND", "", nil, "Depth", "1").Body), "000002")
	h.chunks(http.StatusBadRequest, "MOVE", "/.file", nil)
	h.chunks(http.StatusCreated, "PUT", "/000002", photo[1000:2000])
	h.chunks(http.StatusCreated, "PUT", "/000004", photo[2500:])
	h.chunks(http.StatusBadRequest, "MOVE", "/.file", nil)
	h.requireNothingKept()

	h.chunks(http.StatusCreated, "PUT", "/000003", photo[2000:2500])
	h.Purge()
	h.chunks(http.StatusCreated, "MOVE", "/.file", nil, "OC-Checksum", fmt.Sprintf("MD5:%x", md5.Sum(photo)))
	require.Equal(t, photo, h.phone.Want(http.StatusOK, "GET", "a.png", nil).Body)
	require.Equal(t, []string{"a.png"}, h.library())
	require.Zero(t, h.chunksInStore())
	h.chunks(http.StatusNotFound, "MOVE", "/.file", nil)
}

func TestASizeThatCameWithTheChunksIsHeldAgainstThem(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	photo := apptest.PaddedNoise(3000)
	total, last := fmt.Sprint(len(photo)), len(photo)-1
	h.chunks(http.StatusCreated, "MKCOL", "", nil)
	h.chunks(http.StatusCreated, "PUT", "/000001", photo[:last], "OC-Total-Length", total)
	h.chunks(http.StatusBadRequest, "MOVE", "/.file", nil)
	h.requireNothingKept()
	h.chunks(http.StatusCreated, "PUT", "/000002", photo[last:], "OC-Total-Length", total)
	h.chunks(http.StatusCreated, "MOVE", "/.file", nil)
	require.Equal(t, photo, h.phone.Want(http.StatusOK, "GET", "a.png", nil).Body)
}

func TestChunksAreBoundedByTheQuotaAndGoWhenAbandoned(t *testing.T) {
	t.Parallel()
	h := newHome(t, "ALBUMEN_DEFAULT_QUOTA=2500")
	h.chunks(http.StatusInsufficientStorage, "MKCOL", "", nil, "OC-Total-Length", "2501")
	h.chunks(http.StatusCreated, "MKCOL", "", nil)
	h.chunks(http.StatusInsufficientStorage, "PUT", "/1", make([]byte, 2000), "OC-Total-Length", "2501")
	h.chunks(http.StatusCreated, "PUT", "/1", make([]byte, 2000), "OC-Total-Length", "2500")
	h.chunks(http.StatusInsufficientStorage, "PUT", "/2", make([]byte, 501))
	h.chunks(http.StatusBadRequest, "PUT", "/first", make([]byte, 1))
	require.Equal(t, 1, h.chunksInStore())

	h.Exec("UPDATE device_transfers SET touched_at = touched_at - ?", (25 * time.Hour).Milliseconds())
	h.Purge()
	require.Zero(t, h.chunksInStore())
	h.chunks(http.StatusNotFound, "PROPFIND", "", nil)
}
