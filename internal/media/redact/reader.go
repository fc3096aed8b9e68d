package redact

import (
	"errors"
	"io"
	"slices"
	"sort"

	"albumen/internal/kit/cursor"
)

// reader applies the edits. Read straight through, it reads the original straight through, once.
type reader struct {
	cursor.Cursor
	stream   io.ReadSeekCloser
	streamAt int64
	edits    edits
	release  func()

	held   region // the frame that was read last
	sifted []byte
}

func (r *reader) Read(into []byte) (n int, err error) {
	if r.At >= r.Size {
		return 0, io.EOF
	}
	frames := r.edits.frames
	next := sort.Search(len(frames), func(i int) bool { return frames[i].end > r.At })
	switch {
	case next == len(frames):
		n, err = r.readUpTo(r.Size, into)
	case r.At < frames[next].start:
		n, err = r.readUpTo(frames[next].start, into)
	default:
		n, err = r.readFrom(frames[next], into)
	}
	r.edits.apply(into[:n], r.At)
	r.At += int64(n)
	return n, err
}

func (r *reader) readUpTo(end int64, into []byte) (int, error) {
	return r.fill(into[:min(int64(len(into)), end-r.At)], r.At)
}

// readFrom reads the whole frame, since its units can be told apart only from its start.
func (r *reader) readFrom(f frame, into []byte) (int, error) {
	if r.held != f.region {
		r.held = region{}
		r.sifted = slices.Grow(r.sifted[:0], int(f.size()))[:f.size()]
		if _, err := r.fill(r.sifted, f.start); err != nil {
			return 0, err
		}
		f.sift(r.sifted)
		r.held = f.region
	}
	return copy(into, r.sifted[r.At-f.start:]), nil
}

func (r *reader) fill(into []byte, from int64) (int, error) {
	if from != r.streamAt {
		if _, err := r.stream.Seek(from, io.SeekStart); err != nil {
			return 0, err
		}
	}
	r.streamAt = from
	for n := 0; n < len(into); {
		more, err := r.stream.Read(into[n:])
		n += more
		r.streamAt += int64(more)
		// Unlike io.ReadFull, this passes on an error that comes with the last bytes.
		switch {
		case errors.Is(err, io.EOF) && n < len(into):
			return n, io.ErrUnexpectedEOF
		case err != nil && !errors.Is(err, io.EOF):
			return n, err
		}
	}
	return len(into), nil
}

func (r *reader) Close() error {
	r.release()
	return r.stream.Close()
}
