//go:build !linux

package confine

// Process confines nothing, since only Linux has the means.
func Process(Rights) (lacking []string, err error) { return []string{Landlock, Seccomp}, nil }
