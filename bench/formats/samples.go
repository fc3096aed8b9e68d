package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"albumen/internal/media/meta"
	"albumen/internal/media/span"
)

type sample struct {
	path, kind string
	size       int64
}

func pickSamples(folder, scratch string) (picked []sample, err error) {
	kinds := map[string][]sample{}
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		s, err := identify(path)
		if s.kind != "" {
			kinds[s.kind] = append(kinds[s.kind], s)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		all := kinds[kind]
		slices.SortFunc(all, func(a, b sample) int { return cmp.Compare(a.size, b.size) })
		picked = append(picked, slices.Compact([]sample{all[0], all[len(all)/2], all[len(all)-1]})...)
	}
	if jpegs := kinds["JPEG"]; len(jpegs) > 0 {
		photo, made := jpegs[len(jpegs)-1].path, filepath.Join(scratch, "made-large")
		err = errors.Join(
			execute("vips", "copy", photo, made+".png[compression=3]"),
			execute("vips", "copy", photo, made+".webp[effort=1]"),
			execute("ffmpeg", "-i", photo, "-s", "3840x2160", "-aspect", "16:9", "-pix_fmt", "yuv420p", "-preset", "veryfast", made+".mp4"))
		picked = append(picked,
			sample{path: made + ".png", kind: "PNG"},
			sample{path: made + ".webp", kind: "WebP"},
			sample{path: made + ".mp4", kind: "video"})
	}
	slices.SortStableFunc(picked, func(a, b sample) int { return cmp.Compare(a.kind, b.kind) })
	return picked, err
}

func identify(path string) (sample, error) {
	file, err := os.Open(path)
	if err != nil {
		return sample{}, err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 1<<20))
	if err != nil {
		return sample{}, err
	}
	format := meta.Sniff(head)
	if format.Family == meta.FamilyTIFF {
		format = meta.RefineTIFF(span.Of(head))
	}
	size, err := file.Seek(0, io.SeekEnd)
	families := map[meta.Family]string{meta.FamilyRAW: "RAW", meta.FamilyVideo: "video"}
	return sample{path, cmp.Or(families[format.Family], format.Name), size}, err
}
