package scan

import (
	"bytes"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"albumen/internal/media/meta"
)

// Why a file is skipped.
const (
	reasonLitter      = "system or hidden file"
	reasonNotMedium   = "not a photo or video"
	reasonEmpty       = "empty file"
	reasonLoneSidecar = "sidecar without its photo or video"
	reasonArchive     = "ZIP inside a folder: name it on the command line"
	reasonFolderLink  = "link to a folder: name it on the command line"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[strings.ReplaceAll(word, "%20", " ")] = true
	}
	return set
}

var (
	litterNames = setOf(`@eadir @recycle @recently-snapshot #recycle #snapshot $recycle.bin system%20volume%20information lost+found
		__macosx thumbs.db ehthumbs.db desktop.ini`)
	// These look like pictures inside: cameras' thumbnails and proxies, icons, and downloads under way.
	litterEndings = setOf(`.thm .lrv .lrf .ico .cur .lrdata .part .partial .crdownload .download .tmp .changed`)
)

func endingOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || litterNames[strings.ToLower(name)] || litterEndings[endingOf(name)]
}

func isSidecar(name string) bool {
	return slices.Contains([]string{".xmp", ".json", ".csv"}, endingOf(name))
}

// isExportZIP reports whether a ZIP is from Google or Apple, and so is opened wherever it is found.
func isExportZIP(name string) bool {
	return endingOf(name) == ".zip" && (strings.HasPrefix(strings.ToLower(name), "takeout") || iCloudName.MatchString(name))
}

// looksLikeMedium judges a file with an unknown ending, or none, by its first bytes.
func looksLikeMedium(file *File) (bool, error) {
	content, err := file.Open()
	if err != nil {
		return false, err
	}
	defer content.Close()
	head, err := io.ReadAll(io.LimitReader(content, 512))
	if len(head) > 12 && string(head[4:8]) == "ftyp" {
		return !bytes.Contains([]byte("M4A M4B M4P "), head[8:12]), err
	}
	if bytes.HasPrefix(head, []byte("II*\x00")) || bytes.HasPrefix(head, []byte("MM\x00*")) { // TIFF, which most RAW formats are
		return true, err
	}
	if slices.Contains([]meta.Family{meta.FamilyPSD, meta.FamilyJPEG2000}, meta.Sniff(head).Family) {
		return true, err
	}
	const transportPacket = 188
	if len(head) > 2*transportPacket && endingOf(file.Path) == ".ts" { // a video, or else TypeScript
		return head[0] == 'G' && head[transportPacket] == 'G' && head[2*transportPacket] == 'G', err
	}
	switch mime := http.DetectContentType(head); mime {
	case "image/bmp", "image/x-icon": // signatures so short that other files have them by chance
		return false, err
	default:
		return strings.HasPrefix(mime, "image/") || strings.HasPrefix(mime, "video/"), err
	}
}

// PassesOver reports whether a file of this name is never uploaded, whatever its content and its sidecar.
func PassesOver(name string) bool {
	return isLitter(name) || isExportZIP(name) || isSidecar(name)
}

// ExportLockName is a file of an export that a scan says nothing of.
const ExportLockName = ".albumen-lock"

// AlbumLayoutName marks the folder in which an export repeats its originals album by album. A scan of the export passes over it.
const AlbumLayoutName = ".albumen-layout.json"
