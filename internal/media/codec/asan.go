//go:build asan

package codec

// LibRaw throws C++ exceptions, which AddressSanitizer can only pass on if their library is there when it starts.

// #cgo LDFLAGS: -Wl,--no-as-needed -lstdc++
import "C"
