package blob

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"sync"
)

// ErrDamaged means that an object is there, but doesn't have the bytes that it should.
var ErrDamaged = errors.New("damaged")

// Content is what an object should hold. The zero value stands for anything.
type Content struct {
	Size   int64  `json:"size,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
}

// Checked is an object that is hashed as far as it is read in order from its start.
// It withholds the last bytes of a damaged object, so that a copy of one never looks complete.
type Checked struct {
	Size    int64
	Failure error // the error of a read, kept here because the consumer of the bytes may swallow it
	// OnLoss, if set, is called with a failure for which IsLost is true, and returns the error to pass on.
	OnLoss func(error) error

	object           Object
	classify         func(error) error
	position, hashed int64
	want             string
	hash             hash.Hash
}

// OpenChecked fails with ErrNotFound, or with ErrDamaged if the size is already wrong.
func OpenChecked(ctx context.Context, store Source, key string, want Content) (*Checked, error) {
	object, err := store.Open(ctx, key)
	if err != nil {
		return nil, Unreadable(err)
	}
	// When a disk is pulled out, all its open files fail. So a loss counts only if the store is still in place.
	classify := func(err error) error {
		err = Unreadable(err)
		if IsLost(err) {
			return cmp.Or(Confirm(ctx, store), err)
		}
		return err
	}
	size, err := object.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = object.Seek(0, io.SeekStart)
	}
	if err == nil {
		err = want.CheckSize(size)
	}
	if err != nil {
		return nil, errors.Join(classify(err), object.Close())
	}
	return &Checked{Size: size, object: object, classify: classify, want: want.SHA256, hash: sha256.New()}, nil
}

// CheckSize fails with ErrDamaged if an object of that size can't have the content.
func (c Content) CheckSize(size int64) error {
	if c != (Content{}) && size != c.Size {
		return fmt.Errorf("%w: it has %d bytes instead of %d", ErrDamaged, size, c.Size)
	}
	return nil
}

func (c *Checked) Read(into []byte) (int, error) {
	if c.Failure != nil {
		return 0, c.Failure
	}
	if c.position >= c.Size {
		return 0, io.EOF
	}
	n, err := c.object.Read(into[:min(int64(len(into)), c.Size-c.position)])
	start := c.position
	c.position += int64(n)
	if start <= c.hashed && c.hashed < c.position {
		c.hash.Write(into[c.hashed-start : n])
		c.hashed = c.position
	}
	switch {
	case c.hashed == c.Size && c.want != "" && c.Content().SHA256 != c.want:
		return 0, c.fail(fmt.Errorf("%w: its SHA-256 has changed", ErrDamaged))
	case c.position == c.Size || err == nil:
		return n, nil
	case errors.Is(err, io.EOF):
		return 0, c.fail(io.ErrUnexpectedEOF)
	default:
		return 0, c.fail(err)
	}
}

func (c *Checked) fail(err error) error {
	c.Failure = c.classify(err)
	if c.OnLoss != nil && IsLost(c.Failure) {
		c.Failure = c.OnLoss(c.Failure)
	}
	return c.Failure
}

// Seek implements io.Seeker.
func (c *Checked) Seek(offset int64, whence int) (int64, error) {
	position, err := c.object.Seek(offset, whence)
	if err == nil {
		c.position = position
	}
	return position, err
}

// ReadAt implements io.ReaderAt, and checks nothing.
func (c *Checked) ReadAt(into []byte, offset int64) (int, error) {
	return c.object.ReadAt(into, offset)
}

// File is the object as a file on this machine, or nil.
func (c *Checked) File() *os.File {
	file, _ := c.object.(*os.File)
	return file
}

// Drain copies the rest of the object, and gives up when the context ends, which a file's reads wouldn't notice.
func (c *Checked) Drain(ctx context.Context, to io.Writer) error {
	buffer := checkBuffers.Get().(*[256 << 10]byte)
	defer checkBuffers.Put(buffer)
	// Hiding the writer's ReadFrom makes the copy use the large buffer.
	_, err := io.CopyBuffer(struct{ io.Writer }{to}, Interruptible(ctx, c), buffer[:])
	return err
}

// Content describes the object, once all of it has been read.
func (c *Checked) Content() Content {
	return Content{Size: c.Size, SHA256: hex.EncodeToString(c.hash.Sum(nil))}
}

// Close closes the object.
func (c *Checked) Close() error { return c.object.Close() }

var checkBuffers = sync.Pool{New: func() any { return new([256 << 10]byte) }}

// Rehash reads a whole object, and fails with ErrNotFound or ErrDamaged unless it has the content.
// If pace isn't nil, it is called with the size of each piece that was read, and may wait.
func Rehash(ctx context.Context, store Source, key string, want Content, pace func(context.Context, int) error) (Content, error) {
	checked, err := OpenChecked(ctx, store, key, want)
	if err != nil {
		return Content{}, err
	}
	defer checked.Close()
	buffer := checkBuffers.Get().(*[256 << 10]byte)
	defer checkBuffers.Put(buffer)
	for {
		n, err := checked.Read(buffer[:])
		if errors.Is(err, io.EOF) {
			return checked.Content(), nil
		}
		if err == nil && pace != nil {
			err = pace(ctx, n)
		}
		err = errors.Join(err, ctx.Err())
		if err != nil {
			return Content{}, err
		}
	}
}

// HashOf returns the SHA-256 of the first bytes of a file, and leaves its position as it is.
func HashOf(ctx context.Context, file io.ReaderAt, size int64) (string, error) {
	buffer := checkBuffers.Get().(*[256 << 10]byte)
	defer checkBuffers.Put(buffer)
	digest := sha256.New()
	if _, err := io.CopyBuffer(digest, Interruptible(ctx, io.NewSectionReader(file, 0, size)), buffer[:]); err != nil {
		return "", err
	}
	return hex.EncodeToString(digest.Sum(nil)), nil
}

// Check is Rehash, or with quick only a look at the size.
func Check(ctx context.Context, store Source, key string, want Content, quick bool) error {
	if !quick {
		_, err := Rehash(ctx, store, key, want, nil)
		return err
	}
	size, err := Measure(ctx, store, key)
	if err != nil {
		return err
	}
	return want.CheckSize(size)
}

// IsLost reports whether an error says that an object is missing or damaged, rather than out of reach.
func IsLost(err error) bool { return errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) }
