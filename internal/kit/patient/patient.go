// Package patient reads a request's body for as long as its bytes keep coming, however long that takes.
package patient

import (
	"errors"
	"io"
	"net/http"
	"time"

	"albumen/internal/kit/fault"
)

// stallLimit ends an upload whose client has gone silent.
const stallLimit = 2 * time.Minute

// ErrCutShort means that a body ended before it was whole.
var ErrCutShort = fault.New(fault.BadRequest, "incomplete", "The connection ended before all the bytes arrived. Send them again.")

// Body reads a request's body, and fails with ErrCutShort if it stalls or is cut.
func Body(w http.ResponseWriter, r *http.Request) io.ReadCloser {
	return body{ReadCloser: r.Body, control: http.NewResponseController(w)}
}

type body struct {
	io.ReadCloser
	control *http.ResponseController
}

func (b body) Read(into []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(stallLimit)) // not every connection has deadlines
	n, err := b.ReadCloser.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = ErrCutShort
	}
	return n, err
}
