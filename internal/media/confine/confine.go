// Package confine takes from a process, for good, what a decoder has no need of: other files, the network, other
// programs and other processes. It uses Linux's Landlock for files, and seccomp for the rest.
package confine

// Rights are what a process keeps, besides reading libraries and using the descriptors that it has or is sent.
type Rights struct {
	Input    string   // a file that it may open to read
	Readable []string // more files that it may read, and folders in which it may read everything
	Folder   string   // where it may read and write
	Program  string   // the one that it may run, which is confined in the same way
}

// The parts of confinement, as Process names those that a system lacks.
const (
	Landlock = "Landlock"
	Seccomp  = "seccomp"
)
