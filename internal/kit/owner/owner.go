// Package owner lets root run Albumen's commands without leaving files that the server's own user can't read.
package owner

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// Owner is the user who should own the files that this process makes. The zero value changes no ownership.
type Owner struct{ user, group int }

// Of returns the owner of the first of the paths that isn't root's. It is zero unless this process is root's.
func Of(paths ...string) Owner {
	if os.Geteuid() != 0 {
		return Owner{}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && ownerOf(info).user != 0 {
			return ownerOf(info)
		}
	}
	return Owner{}
}

func ownerOf(info os.FileInfo) Owner {
	status := info.Sys().(*syscall.Stat_t)
	return Owner{user: int(status.Uid), group: int(status.Gid)}
}

// Give makes the user the owner of a file or a folder, if that exists and belongs to root. It follows no link.
func (o Owner) Give(path string) error {
	if o.user == 0 {
		return nil
	}
	info, err := os.Lstat(path)
	if err == nil && ownerOf(info).user == 0 {
		err = os.Lchown(path, o.user, o.group)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
