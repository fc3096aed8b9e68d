package encrypted

import (
	"errors"
	"fmt"
	"io"

	"filippo.io/age"

	"albumen/internal/store/blob"
)

var errOutOfOrder = errors.New("an encrypted object is read only from its start to its end")

// object is an encrypted object that is being read. It streams, so that a bucket is asked once for it.
type object struct {
	io.Closer
	source         *watched
	plain          io.Reader
	size           int64
	read, position int64
}

// watched remembers a store's error, which says nothing of the bytes. Any other error of decrypting means that they have changed.
type watched struct {
	io.Reader
	failure error
}

func (w *watched) Read(into []byte) (int, error) {
	n, err := w.Reader.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failure = err
	}
	return n, err
}

func (w *watched) explain(err error) error {
	if w.failure != nil {
		return blob.Unreadable(w.failure)
	}
	return fmt.Errorf("%w: it was changed, or encrypted with another key (%s)", blob.ErrDamaged, err.Error())
}

func (s *Store) decrypt(key string, stored blob.Object) (*object, error) {
	size, err := stored.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	if _, err := stored.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	o := &object{Closer: stored, source: &watched{Reader: stored}, size: s.plainSize(key, size)}
	o.plain, err = age.Decrypt(o.source, s.identity)
	if err != nil {
		return nil, o.source.explain(err)
	}
	if o.size == 0 {
		return o, o.requireEnd()
	}
	return o, nil
}

func (o *object) Read(into []byte) (int, error) {
	if o.position != o.read {
		return 0, errOutOfOrder
	}
	if o.read == o.size {
		return 0, io.EOF
	}
	n, err := io.ReadFull(o.plain, into[:min(int64(len(into)), o.size-o.read)])
	if err != nil {
		return 0, o.source.explain(err)
	}
	if o.read+int64(n) == o.size {
		if err := o.requireEnd(); err != nil {
			return 0, err
		}
	}
	o.read += int64(n)
	o.position = o.read
	return n, nil
}

// requireEnd notices a file that was cut between two chunks. A reader who knows the size would not ask for more.
func (o *object) requireEnd() error {
	if _, err := io.CopyN(io.Discard, o.plain, 1); err != io.EOF { //nolint:errorlint // age wraps an early end, and not the right one
		return o.source.explain(errors.Join(errors.New("it doesn't end where it should"), err))
	}
	return nil
}

// Seek lets a reader learn the size.
func (o *object) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += o.position
	case io.SeekEnd:
		offset += o.size
	}
	o.position = offset
	return offset, nil
}

func (o *object) ReadAt([]byte, int64) (int, error) { return 0, errOutOfOrder }
