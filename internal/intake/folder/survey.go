package folder

import (
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"albumen/internal/kit/filename"
	"albumen/internal/kit/mount"
	"albumen/internal/kit/readonly"
	"albumen/internal/library"
	"albumen/internal/media/scan"
)

// The longest directory and name that the database's keys hold, in bytes.
const maxDirBytes, maxNameBytes = 1500, 1024

const maxWitnesses = 8

// survey is how a folder differs from what the library knows of it. It holds nothing of the files that are as they were.
type survey struct {
	unread   []candidate
	gone     map[string][]string // the names of files, by directory
	goneDirs []string

	unmet     map[string]unmet // by directory, while only a part of it has been compared
	listed    map[string]bool  // every directory that was read, and whether a known file was still in it
	spared    map[string]bool  // what couldn't be looked at, and so isn't taken for gone
	mounts    []string
	witnesses []string // a few of the files that were there
}

// candidate is a file that is new or has changed, or whose sidecars have.
type candidate struct {
	*scan.Item
	known        bool  // a file of that name was there before
	onlySidecars bool  // have changed
	taken        int64 // a guess, in Unix seconds
}

func (s *scanning) survey(ctx context.Context) (*survey, error) {
	seen := &survey{gone: map[string][]string{}, unmet: map[string]unmet{}, listed: map[string]bool{}, spared: map[string]bool{}}
	var avoided sync.Map
	s.walk = &scan.Walk{
		Tree: s.tree, Path: s.folder.Path,
		Avoid: func(dir string, names []string) bool {
			switch {
			case holdsOwnData(dir, names):
				avoided.Store(dir, ownData)
			case len(dir) > maxDirBytes:
				avoided.Store(dir, tooLong)
			default:
				return false
			}
			return true
		},
		Visit: func(part *scan.Part) error { return s.compare(ctx, seen, part) },
	}
	if err := s.walk.Run(ctx); err != nil {
		if _, away := s.tree.Stat("."); away != nil {
			return nil, offline{unreadable, scan.Reason(away)}
		}
		return nil, err
	}
	for dir, code := range avoided.Range {
		seen.spared[dir.(string)] = true
		s.problem(dir.(string), code.(string), "")
	}
	if seen.spared["."] {
		return nil, offline{s.report.Problems[0].Code, s.report.Problems[0].Detail}
	}
	return seen, s.findGoneDirs(ctx, seen)
}

// compare holds some directories against the library's rows.
func (s *scanning) compare(ctx context.Context, seen *survey, part *scan.Part) error {
	s.noteOmissions(seen, part)
	seen.mounts = append(seen.mounts, part.Mounts...)
	for _, full := range part.Dirs {
		dir := s.walk.Relative(full)
		if seen.unmet[dir] != nil {
			continue
		}
		files, err := s.readUnmet(ctx, dir)
		if err != nil {
			return err
		}
		seen.unmet[dir], seen.listed[dir] = files, false
	}
	for _, item := range part.Items {
		dir, name := s.placeOf(item)
		if len(name) > maxNameBytes {
			s.problem(path.Join(dir, name), tooLong, "")
			continue
		}
		s.report.Files++
		seen.addWitness(s.report.Files, dir, name)
		was, isKnown := seen.unmet[dir].meet(name)
		if isKnown {
			seen.listed[dir] = true
		}
		if is := digestsOf(item.Stamp(), sidecarsOf(item)); !isKnown || is != was {
			seen.unread = append(seen.unread, candidate{Item: item, known: isKnown, onlySidecars: isKnown && is.stamp == was.stamp})
		}
	}
	if !part.More {
		if err := s.closeDirs(ctx, seen, part.Dirs); err != nil {
			return err
		}
	}
	return s.noteProgress(ctx)
}

// closeDirs takes for gone the known files that weren't met in directories which have been compared whole.
func (s *scanning) closeDirs(ctx context.Context, seen *survey, dirs []string) error {
	for _, full := range dirs {
		dir := s.walk.Relative(full)
		names, err := s.namesOf(ctx, dir, seen.unmet[dir])
		if err != nil {
			return err
		}
		delete(seen.unmet, dir)
		for _, name := range names {
			if !seen.spared[path.Join(dir, name)] {
				seen.gone[dir] = append(seen.gone[dir], name)
			}
		}
	}
	return nil
}

// addWitness keeps an even sample of the files, so that renaming one directory doesn't take them all away.
func (seen *survey) addWitness(count int, dir, name string) {
	if len(seen.witnesses) < maxWitnesses {
		seen.witnesses = append(seen.witnesses, path.Join(dir, name))
	} else if at := rand.IntN(count); at < maxWitnesses {
		seen.witnesses[at] = path.Join(dir, name)
	}
}

func (s *scanning) placeOf(item *scan.Item) (dir, name string) {
	return s.walk.Relative(filepath.Dir(item.Path)), item.Name()
}

// sidecarsOf changes when one of an item's sidecars does. It is empty if there are none.
func sidecarsOf(item *scan.Item) string {
	version := item.SidecarVersion()
	if version == "" {
		return ""
	}
	digest := fnv.New64a()
	fmt.Fprint(digest, version)
	for _, file := range item.Files()[1:] {
		fmt.Fprint(digest, " ", file.Changed)
	}
	return strconv.FormatUint(digest.Sum64(), 16)
}

// noteOmissions names what a person would miss, and counts the rest.
func (s *scanning) noteOmissions(seen *survey, part *scan.Part) {
	for _, note := range part.Failed {
		at := s.walk.Relative(note.Path)
		seen.spared[at] = true
		s.problem(at, unreadable, note.Reason)
	}
	for _, note := range part.Warnings {
		s.problem(s.walk.Relative(note.Path), badSidecar, note.Reason)
	}
	for _, note := range part.Skipped {
		switch at := s.walk.Relative(note.Path); {
		case note.Reason == scan.ReasonLink:
			s.problem(at, link, "")
		case note.Reason == scan.ReasonArchive:
			s.problem(at, archive, "")
		case note.Reason == scan.ReasonEmpty && filename.IsMedium(at):
			seen.spared[at] = true // a program may be about to write it anew
			s.problem(at, emptyFile, "")
		default:
			s.report.Skipped++
		}
	}
}

// findGoneDirs adds the directories that the library knows and the walk didn't meet, unless they are only out of reach.
func (s *scanning) findGoneDirs(ctx context.Context, seen *survey) error {
	known, err := library.KnownDirs(s.DB.Primary(ctx), s.folder.ID)
	if err != nil {
		return err
	}
	if err := s.spareUnmounted(seen, known); err != nil {
		return err
	}
	if s.report.Files == 0 && len(known) > 0 {
		return offline{code: noFiles} // as a mount point is without its disk
	}
	maps.DeleteFunc(seen.gone, func(dir string, _ []string) bool { return seen.isSpared(dir) })
	seen.unread = slices.DeleteFunc(seen.unread, func(c candidate) bool {
		dir, _ := s.placeOf(c.Item)
		return seen.isSpared(dir)
	})
	for _, dir := range known {
		if _, listed := seen.listed[dir]; listed || seen.isSpared(dir) {
			continue
		}
		names, err := library.KnownNames(s.DB.Primary(ctx), s.folder.ID, dir)
		if err != nil {
			return err
		}
		seen.goneDirs, seen.gone[dir] = append(seen.goneDirs, dir), names
	}
	return nil
}

func (seen *survey) isSpared(dir string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		if seen.spared[dir] {
			return true
		}
	}
	return false
}

// spareUnmounted leaves alone what was on a disk that is no longer mounted, whatever has been written to its bare mount point.
// If known files are there all the same, they were moved to the disk underneath.
func (s *scanning) spareUnmounted(seen *survey, known []string) error {
	mounts := slices.Concat(seen.mounts, mount.In(s.folder.Path), []string{mount.PointOf(s.folder.Path)})
	mounts = slices.Compact(slices.Sorted(slices.Values(mounts)))
	for _, point := range s.folder.Mounts.V {
		if slices.Contains(mounts, point) || !mount.Gone(point) {
			continue
		}
		top, inside := readonly.Within(s.folder.Path, point)
		if !inside {
			top = "."
		}
		var hadFiles, hasFiles bool
		for _, dir := range known {
			if _, below := readonly.Within(top, dir); below {
				hadFiles, hasFiles = true, hasFiles || seen.listed[dir]
			}
		}
		switch {
		case !hadFiles || hasFiles:
		case top == ".":
			return offline{code: notMounted}
		default:
			seen.spared[top], mounts = true, append(mounts, point)
			s.problem(top, notMounted, "")
		}
	}
	s.folder.Mounts.V = mounts
	return nil
}
