//go:build !linux

package confine

// Lacking names every part of confinement, since only Linux has them.
func Lacking() []string { return []string{Landlock, Seccomp} }

// Process confines nothing.
func Process(Rights) (lacking []string, err error) { return Lacking(), nil }
