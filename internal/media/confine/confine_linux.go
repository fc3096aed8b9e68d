package confine

import (
	"errors"
	"fmt"
	"runtime"
)

// errUnavailable means a kernel that lacks a part, or a container or a service manager that forbids its use.
var errUnavailable = errors.New("the system doesn't offer it")

// Process confines every thread of this process, and all that it starts. It applies what the system offers, and names
// what that lacks. After an error, the process must not go on to its work.
func Process(rights Rights) (lacking []string, err error) {
	// Giving up new privileges and loading a filter must happen on one thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, part := range []struct {
		name  string
		apply func(Rights) error
	}{{Landlock, limitFiles}, {Seccomp, limitCalls}} {
		err := part.apply(rights)
		if errors.Is(err, errUnavailable) {
			lacking = append(lacking, part.name)
		} else if err != nil {
			return nil, fmt.Errorf("confine this process with %s: %w", part.name, err)
		}
	}
	return lacking, nil
}
