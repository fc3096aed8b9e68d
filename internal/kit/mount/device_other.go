//go:build !unix

package mount

// On Windows a drive that is away takes its letter with it, so nothing can be written underneath.
func deviceOf(string) (device any, known bool) { return nil, false }
