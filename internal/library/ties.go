package library

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/media/meta"
)

// tie is what two files are to each other. Names only ever confirm what the files themselves say.
type tie int

const (
	unrelated tie = iota
	stacked       // a RAW and its JPEG, an edit and its original, or frames of a burst: each stays a medium of its own
	halves        // the still and the clip of a Live Photo, which become one
)

// longestBurstGap is how far apart two frames may be if no burst ID joins them.
const longestBurstGap = 500 * time.Millisecond

// tieBetween gives the same answer whichever of the two comes first.
func tieBetween(a, b *Medium) tie {
	switch {
	case areHalves(a, b):
		return halves
	case a.Kind != b.Kind || a.awaitsStill() || b.awaitsStill():
		return unrelated
	case bothAre(a.BurstID, b.BurstID), areRAWAndJPEG(a, b), areEditAndOriginal(a, b), areNextFrames(a, b):
		return stacked
	default:
		return unrelated
	}
}

func bothAre(a, b *string) bool { return a != nil && b != nil && *a == *b }

func areHalves(a, b *Medium) bool {
	single := func(m *Medium) bool { return m.State == Ready && m.ClipID == "" && m.StillID == "" }
	return bothAre(a.ContentID, b.ContentID) && a.Kind != b.Kind && single(a) && single(b)
}

func (m *Medium) awaitsStill() bool { return m.Kind == meta.Video && m.ContentID != nil }

// areRAWAndJPEG lets differently numbered files pass only if they agree to a fraction of a second.
// Otherwise they are two shots of one second, or come from two cameras of one model.
func areRAWAndJPEG(a, b *Medium) bool {
	if a.IsRAW() == b.IsRAW() || !sameCamera(a, b) || !sameInstant(a, b) {
		return false
	}
	distance, numbered := numbersApart(a, b)
	return !numbered || distance == 0 || a.hasFraction() && b.hasFraction()
}

// areEditAndOriginal needs no camera, since a screenshot has none and an editor may drop it.
func areEditAndOriginal(a, b *Medium) bool {
	if !sameInstant(a, b) || a.Model != "" && b.Model != "" && !sameCamera(a, b) {
		return false
	}
	return (a.isEditedCopy() || b.isEditedCopy()) && originalStem(a.Name) == originalStem(b.Name)
}

// areNextFrames recognises the bursts of cameras that write no burst ID.
func areNextFrames(a, b *Medium) bool {
	if a.Kind != meta.Photo || a.ShotAt == nil || b.ShotAt == nil || a.BurstID != nil || b.BurstID != nil || !sameCamera(a, b) {
		return false
	}
	gap := a.shot().Sub(b.shot()).Abs()
	distance, numbered := numbersApart(a, b)
	return gap > 0 && gap <= longestBurstGap && numbered && distance == 1
}

func sameCamera(a, b *Medium) bool {
	otherBody := a.Serial != "" && b.Serial != "" && a.Serial != b.Serial
	return a.Model != "" && strings.EqualFold(a.Model, b.Model) && strings.EqualFold(a.Make, b.Make) && !otherBody
}

// sameInstant compares fractions of a second only if both files have them.
func sameInstant(a, b *Medium) bool {
	switch {
	case a.ShotAt == nil || b.ShotAt == nil:
		return false
	case a.hasFraction() && b.hasFraction():
		return *a.ShotAt == *b.ShotAt
	default:
		return a.shot().Unix() == b.shot().Unix()
	}
}

func (m *Medium) shot() time.Time   { return time.UnixMicro(*m.ShotAt) }
func (m *Medium) hasFraction() bool { return m.shot().Nanosecond() != 0 }

var (
	appleEdit = regexp.MustCompile(`^img_e(\d)`)
	// What Google Photos adds to the name of an edit in its languages, and what Lightroom adds.
	editSuffix = regexp.MustCompile(`[-_ ](edit(ed|ado|at)?|bearbeitet|bewerkt|edytowane|modifi(cato|é)|ha editado|` +
		`redigerad|redigeret|redigert|muokattu|upraveno|수정됨|편집됨|編集済み|已修改|已編輯)(-\d+)?$`)
	// What an export adds to the second file of one name.
	copySuffix = regexp.MustCompile(` ?\(\d+\)$`)
	// The number by which a camera counts its files.
	fileNumber = regexp.MustCompile(`\d{1,18}$`)
)

// stem is a name in lower case, without its endings. A Pixel gives the files of one shot several, as in PXL_1.RAW-01.COVER.jpg.
func stem(name string) string {
	name = strings.ToLower(norm.NFC.String(name))
	end := strings.LastIndex(name, ".")
	if strings.HasPrefix(name, "pxl_") && !editSuffix.MatchString(name[:max(end, 0)]) {
		end = strings.Index(name, ".")
	}
	if end > 0 {
		name = name[:end]
	}
	return copySuffix.ReplaceAllString(name, "")
}

// originalStem is the stem of the file from which one of this name was made.
func originalStem(name string) string {
	unedited := editSuffix.ReplaceAllString(appleEdit.ReplaceAllString(stem(name), "img_$1"), "")
	return stem(unedited + ".")
}

func (s *Summary) isEditedCopy() bool {
	name := stem(s.Name)
	return appleEdit.MatchString(name) || editSuffix.MatchString(name)
}

// numbersApart says how far apart the numbers are with which two names end, if both have one.
func numbersApart(a, b *Medium) (distance int, numbered bool) {
	first, firstErr := strconv.Atoi(fileNumber.FindString(originalStem(a.Name)))
	second, secondErr := strconv.Atoi(fileNumber.FindString(originalStem(b.Name)))
	return max(first-second, second-first), firstErr == nil && secondErr == nil
}
