package scan

import (
	"cmp"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/filename"
	"albumen/internal/media/sidecar"
	"albumen/internal/media/takeout"
)

// describe turns listed folders into items, and gives each its sidecars and albums.
func (f *Found) describe(folders []*folder, options Options) {
	albums := newFolderAlbums(options)
	f.Named = albums.top
	var manifests []*File
	takeoutParts := map[string][]*contents{}
	sorted := make([]*contents, len(folders))
	for i, listed := range folders {
		sorted[i] = f.sort(listed)
	}
	fromICloud := f.matchICloud(sorted)
	for _, part := range sorted {
		listed := part.folder
		manifests = append(manifests, part.manifests...)
		if fromICloud[part] {
			join(part.items, albums.top)
			f.matchJSON([]*contents{part}, false)
			continue
		}
		if listed.inTakeout() {
			name := norm.NFC.String(filepath.Base(listed.path))
			takeoutParts[name] = append(takeoutParts[name], part)
			continue
		}
		join(part.items, albums.of(listed))
		f.matchJSON([]*contents{part}, false)
	}
	for _, name := range slices.Sorted(maps.Keys(takeoutParts)) {
		parts := takeoutParts[name]
		onlyByName := !slices.ContainsFunc(parts, func(part *contents) bool { return len(part.json) > 0 })
		for _, part := range parts {
			if onlyByName {
				join(part.items, albums.of(part.folder))
			} else {
				join(part.items, albums.top)
			}
		}
		f.matchJSON(parts, true)
	}
	slices.SortFunc(f.Items, func(a, b *Item) int { return cmp.Compare(a.Path, b.Path) })
	for _, manifest := range manifests {
		f.readManifest(manifest)
	}
}

// inTakeout reports whether the folder is part of a Takeout, and so may be spread over several ZIPs or unpacked folders.
func (listed *folder) inTakeout() bool {
	parent := filepath.Dir(listed.path)
	if strings.HasPrefix(filepath.Base(filepath.Dir(parent)), "Takeout") {
		return true
	}
	return googlePhotos.MatchString(filepath.Base(parent))
}

var googlePhotos = regexp.MustCompile(`^Google[\s\x{a0}](Photos|Foto|フォト|Фото|포토|相)|^Zdjęcia Google$`)

// contents is a folder's files by kind.
type contents struct {
	*folder
	items     []*Item
	json      map[string]*File // by name
	csv       []*File
	manifests []*File
}

func (f *Found) sort(listed *folder) *contents {
	part := &contents{folder: listed, json: map[string]*File{}}
	xmp := map[string]*File{} // by name without the ending, both as it is and folded
	var others []*File
	for _, file := range listed.files {
		switch name := file.Name(); {
		case name == sidecar.ManifestName && listed.named == nil:
			part.manifests = append(part.manifests, file)
		case endingOf(name) == ".json":
			part.json[name] = file
		case endingOf(name) == ".csv":
			part.csv = append(part.csv, file)
		case endingOf(name) == ".xmp":
			xmp[stemOf(name)], xmp["/"+filename.Key(stemOf(name))] = file, file
		default:
			others = append(others, file)
		}
	}
	used := map[*File]bool{}
	fromRoot := filepath.ToSlash(strings.TrimPrefix(listed.path, filepath.Dir(cmp.Or(listed.root, listed.path))))
	for _, file := range others {
		item, name := &Item{File: file, Folder: fromRoot}, file.Name()
		if len(xmp) > 0 {
			item.xmp = cmp.Or(xmp[name], xmp["/"+filename.Key(name)], xmp[stemOf(name)], xmp["/"+filename.Key(stemOf(name))])
		}
		if f.admit(item) {
			part.items, used[item.xmp] = append(part.items, item), true
		}
	}
	for _, file := range listed.files {
		if endingOf(file.Path) == ".xmp" && !used[file] && listed.wants(file) {
			f.skip(file.Path, reasonLoneSidecar)
		}
	}
	f.Items = append(f.Items, part.items...)
	return part
}

func (listed *folder) wants(file *File) bool { return listed.named == nil || listed.named[file.Path] }

func stemOf(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// admit reports whether a file is to be uploaded, and notes why if not.
func (f *Found) admit(item *Item) bool {
	switch ending := endingOf(item.Path); {
	case item.Size == 0:
		f.skip(item.Path, reasonEmpty)
		return false
	case filename.IsMedium(item.Path):
		return true
	case item.xmp != nil && item.xmp.Path == item.Path+".xmp":
		if details, _ := item.Details(); details.Exported != "" {
			return true // it was in a library, whatever it is
		}
	case ending == ".zip":
		f.skip(item.Path, reasonArchive)
		return false
	}
	medium, err := looksLikeMedium(item.File)
	if err != nil {
		f.fail(item.Path, err)
	} else if !medium {
		f.skip(item.Path, reasonNotMedium)
	}
	return medium && err == nil
}

// matchJSON gives the items in the parts of one folder their Takeout sidecars and album.
func (f *Found) matchJSON(parts []*contents, inTakeout bool) {
	all := map[string]*File{}
	for _, part := range parts {
		maps.Copy(all, part.json)
	}
	index := takeout.NewIndex(slices.Sorted(maps.Keys(all)), func(name string) string {
		details, _ := parse(all[name], takeout.ReadDetails) // reported when the photo is uploaded
		return details.Name
	})
	used := map[string]bool{}
	for _, part := range parts {
		for _, item := range part.items {
			if name := index.Find(item.Name()); name != "" {
				item.json, used[name] = cmp.Or(part.json[name], all[name]), true
			}
		}
	}
	for _, part := range parts {
		for _, item := range part.items {
			if item.json != nil || !inTakeout {
				continue
			}
			if name := index.FindLeftOver(item.Name(), used); name != "" {
				item.json, used[name] = cmp.Or(part.json[name], all[name]), true
			}
		}
	}
	var album *Album
	for _, part := range parts {
		folderName := norm.NFC.String(filepath.Base(part.path))
		for _, name := range slices.Sorted(maps.Keys(part.json)) {
			file := part.json[name]
			if used[name] || !part.wants(file) {
				continue
			}
			described, err := parse(file, func(r io.Reader) (*takeout.Album, error) { return takeout.ReadAlbum(r, folderName) })
			switch {
			case err != nil && inTakeout:
				f.skip(file.Path, err.Error())
			case described == nil && inTakeout:
				f.skip(file.Path, reasonLoneSidecar)
			case described == nil || (!described.Certain && !inTakeout && len(used) == 0):
				f.skip(file.Path, reasonNotMedium)
			case album == nil && !takeout.IsYearFolder(folderName):
				album = &Album{
					Title: described.Title, Description: described.Description,
					Source: "Takeout " + described.Date + " " + described.Title,
				}
				f.Albums = append(f.Albums, album)
			}
		}
	}
	for _, part := range parts {
		join(part.items, album)
	}
}
