// Package codec decodes with FFmpeg's libraries, libvips and LibRaw, each of which it opens when first needed.
package codec

// #cgo darwin CFLAGS: -I/opt/homebrew/include -I/usr/local/include
// #cgo linux CFLAGS: -I/usr/include/ffmpeg
// #cgo linux LDFLAGS: -ldl
import "C"

import (
	"sync"
	"unsafe"
)

// onFirstNeed returns a function that loads a library once.
func onFirstNeed(name string, load func() bool) func() error {
	return sync.OnceValue(func() error {
		if !load() {
			return MissingError(name)
		}
		return nil
	})
}

// cString returns a C string in Go's memory, for a call that doesn't keep it.
func cString(s string) *C.char { return (*C.char)(pointer(append([]byte(s), 0))) }

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
