package folder

import (
	"cmp"
	"context"
	"slices"
	"time"

	"albumen/internal/media/meta"
)

// mostGlances bounds the files that are opened only to learn their dates, so that the first photos soon show.
const mostGlances = 2000

// putInOrder puts the newest photos first. A copy often resets the files' own times, so it reads the cameras' dates.
// Among many files it reads a sample, and each stands for those that follow it by path.
//
// Files that were there before come first of all: a new one may be a copy of what they have become.
func (s *scanning) putInOrder(ctx context.Context, files []candidate) {
	slices.SortFunc(files, func(a, b candidate) int { return cmp.Compare(a.Path, b.Path) })
	stride := (len(files) + mostGlances - 1) / mostGlances
	var sampled int64
	for i := range files {
		file := &files[i]
		if i%stride == 0 && !file.known && ctx.Err() == nil {
			sampled = s.glanceAt(file)
		}
		file.taken = cmp.Or(sampled, time.Unix(0, file.Modified).Unix())
	}
	slices.Reverse(files) // among equals, cameras' higher numbers are newer
	slices.SortStableFunc(files, func(a, b candidate) int {
		switch {
		case a.known == b.known:
			return cmp.Compare(b.taken, a.taken)
		case a.known:
			return -1
		default:
			return 1
		}
	})
}

func (s *scanning) glanceAt(c *candidate) int64 {
	file, stamp, err := s.tree.Open(s.walk.Relative(c.Path))
	if err != nil {
		return 0 // reading it will name the problem
	}
	defer file.Close()
	return takenOf(carefully(meta.Glance, file, stamp.Size))
}

func takenOf(tags meta.Metadata) int64 {
	if tags.Taken == nil {
		return 0
	}
	return tags.Taken.Clock.Unix()
}
