//go:build !linux && !darwin

package readonly

import "io/fs"

func details(fs.FileInfo) (changed int64, device uint64) { return 0, 0 }
