package sandbox

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"syscall"

	"albumen/internal/media/decode"
	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/recognition"
)

// A child has read untrusted bytes, so the parent bounds what it accepts from one.
const (
	maxMessageBytes = 4 << 20
	maxPartBytes    = 64 << 20
	maxParts        = 4
	maxReadBytes    = 1 << 20
)

// message is what parent and child say to each other. A child is first ready, and then for each job may ask for
// reads and tell what it has learned, until it is done.
type message struct {
	Ready   bool           `json:",omitempty"`
	Job     *job           `json:",omitempty"`
	Read    *span          `json:",omitempty"`
	Learned *meta.Metadata `json:",omitempty"`
	Done    *outcome       `json:",omitempty"`

	Lengths []int    `json:",omitempty"` // of the parts, which follow the JSON as they are
	parts   [][]byte // pictures, or the answer to a read
	file    *os.File // the original, if it is on this machine
}

type job struct {
	Size           int64
	Edits          edits.Edits
	InFull         bool // if set, make only the edited photo at its full size, in the place of the preview
	Extent         decode.Extent
	Memory         int64  // in bytes: the share that the job asks for, and in the child the share that it got
	Survey         bool   // if set, answer with Abilities
	PlaybackFolder string // if set, make the playback copy there, and no pictures
	Playback       decode.PlaybackStep
	Urgent         bool      // a playback copy keeps the priority of pictures
	Models         *modelJob `json:",omitempty"` // if set, do this and nothing else

	owner string // stays with the parent
}

type span struct{ Offset, Length int64 }

type outcome struct {
	Failure    *meta.Failure
	Error      string // a fault of the disk, which says nothing of the file
	Starved    bool
	Abilities  *Abilities
	Recognised *recognition.Result `json:",omitempty"`
}

type wire struct{ *net.UnixConn }

// newWire takes over one end of a socket pair.
func newWire(socket *os.File) (wire, error) {
	defer socket.Close()
	conn, err := net.FileConn(socket)
	if err != nil {
		return wire{}, err
	}
	return wire{conn.(*net.UnixConn)}, nil
}

func (w wire) send(m message) error {
	for _, part := range m.parts {
		m.Lengths = append(m.Lengths, len(part))
	}
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	var rights []byte
	if m.file != nil {
		rights = syscall.UnixRights(int(m.file.Fd()))
	}
	if _, _, err := w.WriteMsgUnix(binary.BigEndian.AppendUint32(nil, uint32(len(text))), rights, nil); err != nil {
		return err
	}
	rest := append(net.Buffers{text}, m.parts...)
	_, err = rest.WriteTo(w.UnixConn)
	return err
}

// receive reads a message. Only a child accepts a file with it.
func (w wire) receive(acceptFile bool) (m message, err error) {
	var head [4]byte
	var rights []byte
	if acceptFile {
		rights = make([]byte, syscall.CmsgSpace(4))
	}
	n, rightsLength, _, _, err := w.ReadMsgUnix(head[:], rights)
	if err != nil {
		return m, err
	}
	if _, err := io.ReadFull(w, head[n:]); err != nil {
		return m, err
	}
	text, err := w.read(int(binary.BigEndian.Uint32(head[:])), maxMessageBytes)
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(text, &m); err != nil {
		return m, err
	}
	if len(m.Lengths) > maxParts {
		return m, errors.New("a message has too many parts")
	}
	for _, length := range m.Lengths {
		part, err := w.read(length, maxPartBytes)
		if err != nil {
			return m, err
		}
		m.parts = append(m.parts, part)
	}
	if rightsLength > 0 {
		m.file, err = passedFile(rights[:rightsLength])
	}
	return m, err
}

func (w wire) read(length, limit int) ([]byte, error) {
	if length < 0 || length > limit {
		return nil, fmt.Errorf("a message of %d bytes is too long", length)
	}
	data := make([]byte, length)
	_, err := io.ReadFull(w, data)
	return data, err
}

func passedFile(rights []byte) (*os.File, error) {
	controls, err := syscall.ParseSocketControlMessage(rights)
	if err != nil {
		return nil, err
	}
	descriptors, err := syscall.ParseUnixRights(&controls[0])
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptors[0]), "original"), nil
}
