//go:build asan

package picture

// AddressSanitizer can only see an overrun between buffers that are allocated one by one.
func init() { LimitArena(0) }
