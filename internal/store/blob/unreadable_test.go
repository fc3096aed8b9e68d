package blob_test

import (
	"context"
	"io/fs"
	"net"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"

	"albumen/internal/store/blob"
)

type failingStore struct {
	blob.Store
	failure error
}

func (s failingStore) Size(context.Context, string) (int64, error)       { return 0, s.failure }
func (s failingStore) Open(context.Context, string) (blob.Object, error) { return nil, s.failure }

func TestOnlyWhatIsWrongWithOneFileCountsAsDamage(t *testing.T) {
	const linuxEUCLEAN = syscall.Errno(117)
	ofFile := func(errno syscall.Errno) error { return &fs.PathError{Op: "open", Path: "a", Err: errno} }
	for failure, damage := range map[error]bool{
		ofFile(syscall.EIO): true, ofFile(syscall.EACCES): true, ofFile(syscall.EBADMSG): true, ofFile(linuxEUCLEAN): true,
		ofFile(syscall.EMFILE): false, ofFile(syscall.ENOMEM): false, ofFile(syscall.ESTALE): false, ofFile(syscall.ENOTCONN): false,
		&net.OpError{Op: "read", Err: syscall.EPIPE}: false, context.Canceled: false,
	} {
		for _, quick := range []bool{false, true} {
			err := blob.Check(t.Context(), failingStore{failure: failure}, "a", blob.Content{}, quick)
			assert.ErrorIs(t, err, failure)
			assert.Equal(t, damage, blob.IsLost(err), "%v, quick: %t", failure, quick)
		}
	}
}
