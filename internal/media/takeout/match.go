package takeout

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/filename"
)

// Google names a JSON file NAME + ".supplemental-metadata", cut to 46 characters, then "(N)" for a namesake, then ".json".
const (
	supplemental = ".supplemental-metadata"
	// A shorter name was not cut. It is below 46 because a cut falls between characters, not bytes.
	shortestCut = 43
)

// editedSuffixes mark a copy that was edited in Google Photos, and shares the JSON file of its original.
var editedSuffixes = []string{
	"-edited", "-effects", "-smile", "-mix", "-bearbeitet", "-modifié", "-ha editado", "-editado", "-editada", "-editat",
	"-modificato", //nolint:misspell // Italian
	"-bewerkt", "-edytowane", "-redigerad", "-redigeret", "-redigert", "-muokattu", "-upraveno", "-szerkesztve", "-düzenlendi",
	"-измененный", "-編集済み", "-수정됨", "-已修改", "-已編輯", "-编辑", "-편집",
}

var numbered = regexp.MustCompile(`\(\d+\)$`)

func cutNumber(name string) (rest, number string) {
	if strings.HasSuffix(name, ")") {
		number = numbered.FindString(name)
	}
	return strings.TrimSuffix(name, number), number
}

func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

type jsonFile struct{ name, number string }

type title struct{ folded, jsonName string }

// Index finds the JSON file of each photo in one folder.
type Index struct {
	byBase  map[string][]jsonFile // by the folded name before "(N).json"
	byStem  map[string][]jsonFile // by the photo's folded name, without its ending
	titles  map[string][]title    // sorted, by the same key as byBase, once they were needed
	titleOf func(jsonName string) string
	byTitle map[string][]jsonFile // those that describe no file by their name, by titleKey, once they were needed
}

// NewIndex indexes the names of a folder's JSON files. titleOf reads one's title, and is called only where names are ambiguous.
func NewIndex(jsonNames []string, titleOf func(jsonName string) string) *Index {
	index := &Index{byBase: map[string][]jsonFile{}, byStem: map[string][]jsonFile{}, titles: map[string][]title{}, titleOf: titleOf}
	for _, name := range jsonNames {
		base, number := cutNumber(fold(stemOf(name)))
		file := jsonFile{name: name, number: number}
		index.byBase[base] = append(index.byBase[base], file)
		if strings.HasPrefix(supplemental, path.Ext(base)) {
			base = stemOf(base)
		}
		index.byStem[stemOf(base)] = append(index.byStem[stemOf(base)], file)
	}
	return index
}

// Find returns the name of the JSON file that describes a photo or a video, or "".
func (x *Index) Find(name string) string {
	if len(x.byBase) == 0 {
		return ""
	}
	ending := fold(path.Ext(name))
	stem := fold(stemOf(name))
	plain, number := cutNumber(stem)
	original, edited := cutEdited(plain)
	if edited && number == "" {
		original, number = cutNumber(original) // NAME(1)-edited as well as NAME-edited(1)
	}
	readings := [][2]string{{stem, ""}, {plain, number}, {original, number}}
	if edited {
		readings = append(readings, [2]string{original + number, ""})
	}
	readings = slices.Compact(readings)
	// Names that differ only after the cut get numbered JSON files, in no reliable order. So a file whose title fits any reading
	// of the name is preferred to the one with the same number.
	amongNamesakes := func(base string) string {
		for _, reading := range readings {
			if found := x.titled(base, reading[0], ending); found != "" {
				return found
			}
		}
		return pick(x.byBase[base], number, name)
	}
	// A title may have had no ending, and then neither has the name of its JSON file.
	for _, ending := range slices.Compact([]string{ending, ""}) {
		for _, reading := range readings {
			if found := x.named(name, reading[0], ending, reading[1], amongNamesakes); found != "" {
				return found
			}
		}
	}
	if !edited && !filename.MayBeClip(name) {
		return ""
	}
	// The clip of a Live Photo shares the JSON file of its still, and an edited HEIC becomes a JPEG, so their endings may differ.
	if found := pick(slices.Concat(x.byStem[original], x.byStem[original+ending]), number, name); found != "" || !edited || number == "" {
		return found
	}
	// A photo that was edited twice has a numbered copy, though it has no namesake itself.
	return x.Find(original + ending)
}

// FindLeftOver is for a file that Find has nothing for. It looks among the JSON files that describe no other, for one whose title
// differs only in the ending or in punctuation: Google keeps the title when it converts a photo, or makes its name safe.
func (x *Index) FindLeftOver(name string, used map[string]bool) string {
	stem, number := cutNumber(fold(stemOf(name)))
	if x.byTitle == nil {
		x.indexTitles(used)
	}
	unused := slices.DeleteFunc(slices.Concat(x.byStem[stem], x.byTitle[titleKey(stem)]), func(file jsonFile) bool {
		title := x.titleOf(file.name)
		return used[file.name] || !filename.IsMedium(title) || filename.IsVideo(title) != filename.IsVideo(name)
	})
	if found := pick(unused, number, name); found != "" {
		return found
	}
	if match := copyOfACamerasFile.FindStringSubmatch(stem); match != nil {
		return x.Find(match[1] + editedSuffixes[0] + number + path.Ext(name))
	}
	return ""
}

// copyOfACamerasFile has a word after the camera's number, which is "edited" in a language that the list lacks.
var copyOfACamerasFile = regexp.MustCompile(`^(.*\d{3}(?:\.mp)?(?:\(\d+\))?)-[\pL\pM ]{3,}$`)

func (x *Index) indexTitles(used map[string]bool) {
	x.byTitle = map[string][]jsonFile{}
	for _, base := range slices.Sorted(maps.Keys(x.byBase)) {
		for _, file := range x.byBase[base] {
			if !used[file.name] {
				key := titleKey(fold(stemOf(x.titleOf(file.name))))
				x.byTitle[key] = append(x.byTitle[key], file)
			}
		}
	}
}

var unsafeInNames = regexp.MustCompile(`[&'"%;:?*<>|/\\#=]`)

func titleKey(stem string) string { return unsafeInNames.ReplaceAllString(stem, "_") }

// named tries the whole name of the JSON file, then each way in which Google may have cut it.
func (x *Index) named(name, stem, ending, number string, amongNamesakes func(base string) string) string {
	whole := stem + ending + supplemental
	for length := len(whole); length >= min(len(stem), shortestCut); length-- {
		files := x.byBase[whole[:length]]
		intoName := length < len(stem+ending)
		if len(files) == 0 || (intoName && length < shortestCut && length != len(stem)) {
			continue
		}
		if intoName && len(files) > 1 {
			if found := amongNamesakes(whole[:length]); found != "" {
				return found
			}
		}
		if found := pick(files, number, name); found != "" {
			return found
		}
	}
	return ""
}

// titled returns the file of that base whose title begins with the stem and has the ending, if there is only one.
func (x *Index) titled(base, stem, ending string) (found string) {
	titles := x.titles[base]
	if titles == nil {
		for _, file := range x.byBase[base] {
			titles = append(titles, title{folded: fold(x.titleOf(file.name)), jsonName: file.name})
		}
		slices.SortFunc(titles, func(a, b title) int { return strings.Compare(a.folded, b.folded) })
		x.titles[base] = titles
	}
	first, _ := slices.BinarySearchFunc(titles, stem, func(t title, stem string) int { return strings.Compare(t.folded, stem) })
	for _, t := range titles[first:] {
		switch {
		case !strings.HasPrefix(t.folded, stem):
			return found
		case path.Ext(t.folded) != ending:
		case found != "":
			return ""
		default:
			found = t.jsonName
		}
	}
	return found
}

// pick chooses the file with that number. IMG.JPG and IMG.jpg may be two photos, so the same case is preferred.
func pick(files []jsonFile, number, name string) (found string) {
	for _, file := range files {
		switch {
		case file.number != number:
		case strings.HasPrefix(file.name, name):
			return file.name
		case found == "" || strings.Contains(file.name, path.Ext(name)):
			found = file.name
		}
	}
	return found
}

func cutEdited(stem string) (original string, edited bool) {
	dash := strings.LastIndexByte(stem, '-')
	if dash <= 0 {
		return stem, false
	}
	for _, suffix := range editedSuffixes {
		if suffix == stem[dash:] || (len(stem) >= shortestCut && strings.HasPrefix(suffix, stem[dash:])) {
			original, _ = cutEdited(stem[:dash]) // an effect may have been edited in turn
			return original, true
		}
	}
	return stem, false
}

// WholeName returns title if name is what is left of it after Google's cut, or else "".
func WholeName(name, title string) string {
	stem := stemOf(name)
	if len(stem) >= shortestCut && len(title) > len(name) && strings.HasPrefix(title, stem) && path.Ext(title) == path.Ext(name) {
		return title
	}
	return ""
}
