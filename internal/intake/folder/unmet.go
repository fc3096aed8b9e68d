package folder

import (
	"context"
	"hash/maphash"

	"albumen/internal/kit/readonly"
	"albumen/internal/library"
)

// unmet holds the known files of a directory that a scan hasn't met yet, by their names.
// One directory may have a whole library, so it holds digests. Those are seeded anew with each start, and a collision wouldn't last.
type unmet map[uint64]digests

type digests struct{ stamp, sidecars uint64 }

var seed = maphash.MakeSeed()

func digestsOf(stamp readonly.Stamp, sidecars string) digests {
	return digests{maphash.Comparable(seed, stamp), maphash.String(seed, sidecars)}
}

func (s *scanning) readUnmet(ctx context.Context, dir string) (unmet, error) {
	files := unmet{}
	err := library.EachKnownFile(s.DB.Primary(ctx), s.folder.ID, dir, func(name string, file library.KnownFile) {
		files[maphash.String(seed, name)] = digestsOf(file.Stamp, file.Sidecars)
	})
	return files, err
}

// meet takes a file out, and returns how it was.
func (u unmet) meet(name string) (was digests, isKnown bool) {
	key := maphash.String(seed, name)
	was, isKnown = u[key]
	delete(u, key)
	return was, isKnown
}

// namesOf reads the names of the files that are still unmet.
func (s *scanning) namesOf(ctx context.Context, dir string, files unmet) (names []string, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	err = library.EachKnownFile(s.DB.Primary(ctx), s.folder.ID, dir, func(name string, _ library.KnownFile) {
		if _, isUnmet := files[maphash.String(seed, name)]; isUnmet {
			names = append(names, name)
		}
	})
	return names, err
}
