package scan

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/filename"
	"albumen/internal/media/icloud"
)

// Apple's export comes in parts, such as "iCloud Photos Part 2 of 6", whose names are in the user's language. Each has a folder Photos
// with its own "Photo Details.csv". One has the folder Albums, with a list of names for each album, and those may be in any part.

const reasonMemory = "a memory that Apple's Photos made, which is no album"

var (
	iCloudName = regexp.MustCompile(`(?i)^(icloud.{0,3}(photo|foto|bilder|kuvat|shared albums|사진|写真|照片|фото)|` +
		`(photos|fotos?) .{0,3}icloud)`)
	sharedAlbums = regexp.MustCompile(`(?i)^icloud shared albums`)
)

// iCloudExport is all of Apple's files that one scan has found.
type iCloudExport struct {
	found   *Found
	folders map[*contents]bool
	byName  map[string][]*Item // by nameKey
	lists   []iCloudList
	albums  map[string]*Album // by title
}

// iCloudList is the file of an album.
type iCloudList struct {
	*File
	rows []icloud.Row
}

func nameKey(name string) string { return filename.Key(strings.ToValidUTF8(name, "\ufffd")) }

func isBelow(path string, name *regexp.Regexp) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), name.MatchString)
}

// matchICloud gives the items of Apple's export their details and albums, and returns the folders that belong to it.
func (f *Found) matchICloud(parts []*contents) map[*contents]bool {
	e := &iCloudExport{found: f, folders: map[*contents]bool{}, byName: map[string][]*Item{}, albums: map[string]*Album{}}
	rows := map[*contents][]icloud.Row{}
	for _, part := range parts {
		for _, file := range part.csv {
			rows[part] = append(rows[part], e.read(part, file)...)
		}
	}
	exports := map[string]bool{} // the folders that hold Photos and Albums
	for part := range e.folders {
		exports[filepath.Dir(part.path)] = true
	}
	for _, part := range parts {
		switch name := filepath.Base(part.path); {
		case len(part.items) > 0 && isBelow(filepath.Dir(part.path), sharedAlbums):
			e.folders[part] = true
			join(part.items, e.album(name))
		case name == "Recently Deleted" && (exports[filepath.Dir(part.path)] || isBelow(part.path, iCloudName)):
			e.folders[part] = true
			for _, item := range part.items {
				item.apple = &icloud.Row{Deleted: true}
			}
		case e.folders[part],
			name == "Photos" && len(e.folders) > 0 && (exports[filepath.Dir(part.path)] || isBelow(part.path, iCloudName)):
			e.folders[part] = true
			for _, item := range part.items {
				e.byName[nameKey(item.Name())] = append(e.byName[nameKey(item.Name())], item)
			}
		}
	}
	e.describe(parts, rows)
	for _, list := range e.lists {
		e.fill(list)
	}
	return e.folders
}

// read returns the rows of a file of details, and notes the list of an album.
func (e *iCloudExport) read(part *contents, file *File) []icloud.Row {
	folderName := filepath.Base(part.path)
	isDetails := strings.HasPrefix(strings.ToLower(file.Name()), "photo details")
	isApples := isDetails || isBelow(part.path, iCloudName)
	reason := reasonNotMedium
	if isApples || folderName == "Albums" || folderName == "Memories" {
		table, err := parse(file, icloud.Read)
		for _, doubt := range table.Doubts {
			e.found.warn(file.Path, doubt.Error())
		}
		switch {
		case errors.Is(err, icloud.ErrOtherTable) && !isDetails && (folderName != "Albums" || !isApples):
		case err != nil:
			e.found.fail(file.Path, err)
			return nil
		case table.HasDetails && folderName != "Albums":
			e.folders[part] = true
			return table.Rows
		case folderName == "Albums":
			e.folders[part] = true
			e.lists = append(e.lists, iCloudList{file, table.Rows})
			return nil
		case folderName == "Memories":
			reason = reasonMemory
		}
	}
	if part.wants(file) {
		e.found.skip(file.Path, reason)
	}
	return nil
}

// describe gives each item its row. A camera's names repeat, so a row is for the file in its own folder if there is one.
func (e *iCloudExport) describe(parts []*contents, rows map[*contents][]icloud.Row) {
	var strays []icloud.Row
	for _, part := range parts {
		for _, row := range rows[part] {
			namesakes := e.byName[nameKey(row.Name)]
			at := slices.IndexFunc(namesakes, func(item *Item) bool { return filepath.Dir(item.Path) == part.path })
			if at >= 0 {
				e.give(namesakes[at], row)
			} else {
				strays = append(strays, row)
			}
		}
	}
	ownRow := map[*Item]bool{}
	for _, part := range parts {
		for _, item := range part.items {
			if item.apple != nil {
				ownRow[item] = true
			}
		}
	}
	for _, row := range strays {
		lacking := slices.DeleteFunc(slices.Clone(e.byName[nameKey(row.Name)]), func(item *Item) bool { return ownRow[item] })
		if len(lacking) == 1 && !row.Deleted { // a deleted file is in a folder of its own
			e.give(lacking[0], row)
		}
	}
	for _, part := range parts {
		if e.folders[part] {
			shareWithClips(part.items)
		}
	}
}

// give sets an item's row. If it has two that disagree, nothing is left out or shown because of the wrong one.
func (e *iCloudExport) give(item *Item, row icloud.Row) {
	first := item.apple
	switch {
	case first == nil, first.Deleted && !row.Deleted:
		item.apple = &row
	case row.Deleted || *first == row:
	default:
		first.Favourite, first.Hidden = first.Favourite || row.Favourite, first.Hidden || row.Hidden
		if !first.Taken.Equal(row.Taken) {
			first.Taken = time.Time{}
			e.found.warn(item.Path, "Apple lists several dates for this name, so the file keeps its own")
		}
	}
}

// shareWithClips gives the row of a Live Photo to its clip, which has none of its own.
func shareWithClips(items []*Item) {
	stills := map[string]*icloud.Row{}
	for _, item := range items {
		if item.apple != nil && !filename.IsVideo(item.Path) {
			stills[nameKey(stemOf(item.Name()))] = item.apple
		}
	}
	for _, item := range items {
		if item.apple == nil && filename.IsVideo(item.Path) {
			item.apple = stills[nameKey(stemOf(item.Name()))]
		}
	}
}

func (e *iCloudExport) album(title string) *Album {
	title = norm.NFC.String(strings.ToValidUTF8(title, "\ufffd"))
	if e.albums[title] == nil {
		e.albums[title] = &Album{Title: cmp.Or(strings.TrimSpace(title), "iCloud"), Source: "iCloud " + title}
		e.found.Albums = append(e.found.Albums, e.albums[title])
	}
	return e.albums[title]
}

// fill puts the files that a list names into its album. Three lists are no albums, and only repeat the details.
func (e *iCloudExport) fill(list iCloudList) {
	title := stemOf(list.Name())
	switch strings.ToLower(title) {
	case "recently deleted":
	case "favorites", "favourites":
		e.flag(list, func(row *icloud.Row) { row.Favourite = true })
	case "hidden":
		e.flag(list, func(row *icloud.Row) { row.Hidden = true })
	default:
		album := e.album(title)
		isInside := func(item *Item) bool { return slices.Contains(item.Albums, album) }
		join(slices.DeleteFunc(e.members(list), isInside), album)
	}
}

// flag changes the row of each file that a list names, unless the name is that of several.
func (e *iCloudExport) flag(list iCloudList, set func(*icloud.Row)) {
	for _, listed := range list.rows {
		if namesakes := e.byName[nameKey(listed.Name)]; len(namesakes) == 1 {
			namesakes[0].apple = cmp.Or(namesakes[0].apple, &icloud.Row{})
			set(namesakes[0].apple)
		}
	}
}

// members finds the files of an album. Of several with one name, those count that were taken closest to its other files.
func (e *iCloudExport) members(list iCloudList) []*Item {
	var names []string
	timesListed := map[string]int{}
	for _, row := range list.rows {
		name := nameKey(row.Name)
		if timesListed[name] == 0 {
			names = append(names, name)
		}
		timesListed[name]++
	}
	var certain []*Item
	var unclear [][]*Item
	missing := 0
	for _, name := range names {
		isDeleted := func(item *Item) bool { return item.apple != nil && item.apple.Deleted }
		namesakes := slices.DeleteFunc(slices.Clone(e.byName[name]), isDeleted)
		switch {
		case len(e.byName[name]) == 0:
			missing++
		case len(namesakes) <= timesListed[name]:
			certain = append(certain, namesakes...)
		default:
			unclear = append(unclear, namesakes)
		}
	}
	if missing > 0 {
		e.found.warn(list.Path, fmt.Sprintf("%d of the album's files are in none of the parts that were named", missing))
	}
	members := slices.Clone(certain)
	for _, namesakes := range unclear {
		name, how := namesakes[0].Name(), "all of them join it"
		distances := map[*Item]time.Duration{}
		for _, item := range namesakes {
			distances[item] = distance(item, certain)
		}
		slices.SortStableFunc(namesakes, func(a, b *Item) int { return cmp.Compare(distances[a], distances[b]) })
		if wanted := timesListed[nameKey(name)]; distances[namesakes[wanted-1]] < distances[namesakes[wanted]] {
			namesakes, how = namesakes[:wanted], "the one that was taken closest to the album's others joins it"
		}
		members = append(members, namesakes...)
		e.found.warn(list.Path, fmt.Sprintf("several files are called %s: %s", name, how))
	}
	return members
}

// distance is the time between an item and the nearest of some others. It is the longest possible if that is unknown.
func distance(item *Item, others []*Item) time.Duration {
	nearest := time.Duration(math.MaxInt64)
	isDated := func(item *Item) bool { return item.apple != nil && !item.apple.Taken.IsZero() }
	for _, other := range others {
		if isDated(item) && isDated(other) {
			nearest = min(nearest, item.apple.Taken.Sub(other.apple.Taken).Abs())
		}
	}
	return nearest
}
