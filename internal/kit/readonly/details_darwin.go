package readonly

import (
	"io/fs"
	"syscall"
)

func details(info fs.FileInfo) (changed int64, device uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ctimespec.Nano(), uint64(stat.Dev)
}
