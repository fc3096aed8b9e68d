package confine

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// The system calls that are allowed, by their names on x86-64 or arm64. None makes a socket, reaches into another
// process, leaves the process group, or changes a file's owner, mode or links.
const (
	callsOfAll = `
		read readv pread64 preadv write writev pwrite64 pwritev lseek close close_range dup dup2 dup3 pipe pipe2 fcntl
		recvmsg sendmsg fadvise64 open openat getdents64 getcwd readlink readlinkat access faccessat faccessat2
		stat lstat fstat fstatat newfstatat statx statfs fstatfs
		poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2
		brk mmap munmap mremap mprotect madvise mincore membarrier get_mempolicy
		clone exit exit_group futex set_robust_list set_tid_address rseq arch_prctl restart_syscall
		sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu
		rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack kill tgkill
		clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
		getpid gettid getppid getuid geteuid getgid getegid getrandom getrusage getrlimit prlimit64 sysinfo uname
		getpriority setpriority`
	callsWithFolder  = `ftruncate fsync fdatasync rename renameat renameat2 unlink unlinkat`
	callsWithProgram = `execve chdir wait4 waitid`
)

// refusal is a use of an allowed call that is refused all the same: one that meets every condition of any one case.
type refusal struct {
	call  string
	cases []seccomp.ArgumentConditions
}

func refusals(rights Rights) []refusal {
	const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWPID |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	clones := []seccomp.ArgumentConditions{{is(0, seccomp.BitsSet, namespaces|unix.CLONE_PARENT)}}
	if rights.Program == "" {
		clones = append(clones, seccomp.ArgumentConditions{is(0, seccomp.BitsNotSet, unix.CLONE_THREAD)})
	}
	return []refusal{
		{"clone", clones},
		{"open", openings(1, rights)},
		{"openat", openings(2, rights)},
		// Signals, limits and priorities are for this process and its group alone, which zero stands for.
		{"kill", []seccomp.ArgumentConditions{noneOf(0, 0)}},
		{"tgkill", []seccomp.ArgumentConditions{noneOf(0, uint64(os.Getpid()))}},
		{"prlimit64", []seccomp.ArgumentConditions{noneOf(0, 0)}},
		{"setpriority", []seccomp.ArgumentConditions{noneOf(0, unix.PRIO_PROCESS, unix.PRIO_PGRP), noneOf(1, 0)}},
		// Its other commands take locks, and have signals sent.
		{"fcntl", []seccomp.ArgumentConditions{noneOf(1, descriptorCommands...)}},
	}
}

var descriptorCommands = []uint64{unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL}

// openings are the refused ways to open a file, whose flags are the given argument.
func openings(flags uint32, rights Rights) []seccomp.ArgumentConditions {
	if rights.Folder == "" && rights.Program == "" { // so even without Landlock, it can harm no file
		return []seccomp.ArgumentConditions{{is(flags, seccomp.BitsSet, unix.O_ACCMODE|unix.O_CREAT|unix.O_TRUNC)}}
	}
	// Before Linux 6.2, Landlock lets a file be emptied by an opening that doesn't ask to write it.
	empties := is(flags, seccomp.BitsSet, unix.O_TRUNC)
	return []seccomp.ArgumentConditions{
		{empties, is(flags, seccomp.BitsNotSet, unix.O_ACCMODE)},
		{empties, is(flags, seccomp.BitsSet, unix.O_WRONLY), is(flags, seccomp.BitsSet, unix.O_RDWR)},
	}
}

func is(argument uint32, operation seccomp.Operation, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: operation, Value: value}
}

func noneOf(argument uint32, values ...uint64) (conditions seccomp.ArgumentConditions) {
	for _, value := range values {
		conditions = append(conditions, is(argument, seccomp.NotEqual, value))
	}
	return conditions
}

// policies returns filters for a processor, in the order of loading. A call must pass them all.
func policies(rights Rights, processor *arch.Info) (all []seccomp.Policy) {
	unknown := func(call string) bool {
		_, known := processor.SyscallNames[call]
		return !known
	}
	// Each refusal is a filter of its own: once go-seccomp-bpf has examined an argument, it mistakes that for the call's number.
	for _, r := range refusals(rights) {
		if unknown(r.call) {
			continue
		}
		refused := seccomp.SyscallGroup{Action: seccomp.ActionErrno}
		for _, conditions := range r.cases {
			use := seccomp.NameWithConditions{Name: r.call, Conditions: conditions}
			refused.NamesWithCondtions = append(refused.NamesWithCondtions, use)
		}
		all = append(all, seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{refused}})
	}

	allowed := strings.Fields(callsOfAll)
	if rights.Folder != "" {
		allowed = append(allowed, strings.Fields(callsWithFolder)...)
	}
	if rights.Program != "" {
		allowed = append(allowed, strings.Fields(callsWithProgram)...)
	}
	return append(all, seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{
		{Action: seccomp.ActionAllow, Names: slices.DeleteFunc(allowed, unknown)},
		// A filter can't read the arguments of clone3. Told that there is no such call, the C library uses clone.
		{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
	}})
}

func hasSeccomp() bool {
	return (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") && seccomp.Supported()
}

func limitCalls(rights Rights) error {
	processor, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	for i, policy := range policies(rights, processor) {
		err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: policy})
		if _, fromKernel := errors.AsType[unix.Errno](err); fromKernel && i == 0 {
			return errForbidden
		}
		if err != nil {
			return err
		}
	}
	return nil
}
