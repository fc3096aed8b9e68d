package filename

import (
	"path"
	"slices"
	"strings"
)

// The endings of photos and videos. They are only a hint: a file's content decides what it is.
var (
	photoEndings = strings.Fields(`.jpg .jpeg .jpe .jfif .png .apng .gif .webp .avif .heic .heif .hif .jxl .tif .tiff .bmp .mpo .insp
		.jp2 .j2k .j2c .jpf .jpx .psd .psb
		.dng .cr2 .cr3 .crw .nef .nrw .arw .srf .sr2 .raf .orf .rw2 .rwl .pef .srw .x3f .3fr .fff .iiq .erf .kdc .dcr .mrw .mos .raw`)
	clipEndings       = strings.Fields(`.mp4 .mov .mp .mv`)
	otherVideoEndings = strings.Fields(`.m4v .qt .webm .mkv .avi .mts .m2ts .m2t .3gp .3g2 .mpg .mpeg .wmv .asf .flv .vob .mod .tod
		.dv .ogv .insv`)
)

// IsMedium reports whether a name ends like that of a photo or a video.
func IsMedium(name string) bool { return HasEnding(name, photoEndings...) || IsVideo(name) }

// IsVideo reports whether a name ends like that of a video.
func IsVideo(name string) bool { return MayBeClip(name) || HasEnding(name, otherVideoEndings...) }

// MayBeClip reports whether a name has an ending that phones give to the moving part of a Live Photo or a motion photo.
func MayBeClip(name string) bool { return HasEnding(name, clipEndings...) }

// HasEnding reports whether a name has one of these lower-case endings, in any case.
func HasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}
