//go:build unix

package mount

import "syscall"

func deviceOf(path string) (device any, known bool) {
	var info syscall.Stat_t
	err := syscall.Stat(path, &info)
	return info.Dev, err == nil
}
