package apptest

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

const mountsVariable = "ALBUMEN_TEST_OWN_MOUNTS"

// InOwnMounts reports whether the test has its own mount namespace, and so may mount a small disk.
// If it hasn't, InOwnMounts runs the test again in a process that has, and the caller should return.
func InOwnMounts(t *testing.T) bool {
	t.Helper()
	if os.Getenv(mountsVariable) != "" {
		return true
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=0", "-test.v")
	again.Env = append(os.Environ(), mountsVariable+"=1")
	again.Stdout, again.Stderr = t.Output(), t.Output()
	again.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		again.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		again.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		again.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	err := again.Start()
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("this system gives a test no mounts of its own: %v", err)
	}
	require.NoError(t, err)
	require.NoError(t, again.Wait())
	return false
}
