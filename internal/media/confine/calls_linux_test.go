package confine

import (
	"slices"
	"strings"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"github.com/stretchr/testify/require"
)

// What a confined process is refused is tested on real children, in package sandbox.

func TestEveryNamedCallExistsOnSomeProcessor(t *testing.T) {
	names := strings.Fields(callsOfAll + " " + callsWithFolder + " " + callsWithProgram)
	for _, r := range refusals(Rights{}) {
		require.Contains(t, names, r.call)
	}
	for _, name := range names {
		known := slices.ContainsFunc([]*arch.Info{arch.X86_64, arch.AARCH64}, func(processor *arch.Info) bool {
			_, known := processor.SyscallNames[name]
			return known
		})
		require.True(t, known, name)
	}
}

func TestArm64KeepsWhatEveryProgramNeeds(t *testing.T) {
	all := policies(Rights{}, arch.AARCH64)
	allowed := all[len(all)-1].Syscalls[0].Names
	require.Subset(t, allowed, []string{"openat", "fstat", "mmap", "clone", "futex", "epoll_pwait", "ppoll", "rt_sigreturn"})
	require.Contains(t, allowed, arch.AARCH64.SyscallNumbers[79], "the call behind stat has two names")
	require.Contains(t, arch.AARCH64.SyscallNames, "clone3")
}
