package disk_test

import (
	"net/http/httptest"
	"testing"

	"albumen/internal/kit/keyring"
	"albumen/internal/store/blob/blobtest"
	"albumen/internal/store/blob/disk"
)

func TestContract(t *testing.T) {
	store := disk.New(t.TempDir(), keyring.New("secret"))
	server := httptest.NewServer(store)
	defer server.Close()
	blobtest.Run(t, blobtest.Subject{Store: store, Base: server.URL})
}
