package confine

import (
	"errors"
	"fmt"
	"runtime"
)

// errForbidden means a part that the kernel, a container or a service manager doesn't let this process use.
var errForbidden = errors.New("the system forbids it")

var parts = []struct {
	name    string
	offered func() bool
	apply   func(Rights) error
}{{Landlock, hasLandlock, limitFiles}, {Seccomp, hasSeccomp, limitCalls}}

// Lacking names the parts of confinement that the system doesn't offer. It changes nothing.
func Lacking() (names []string) {
	for _, part := range parts {
		if !part.offered() {
			names = append(names, part.name)
		}
	}
	return names
}

// Process confines every thread of this process, and all that it starts. It applies what the system offers, and names
// what that lacks. After an error, the process must not go on to its work.
func Process(rights Rights) (lacking []string, err error) {
	// Giving up new privileges and loading a filter must happen on one thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, part := range parts {
		err := errForbidden
		if part.offered() {
			err = part.apply(rights)
		}
		if errors.Is(err, errForbidden) {
			lacking = append(lacking, part.name)
		} else if err != nil {
			return nil, fmt.Errorf("confine this process with %s: %w", part.name, err)
		}
	}
	return lacking, nil
}
