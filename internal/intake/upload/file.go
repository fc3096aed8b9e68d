package upload

import (
	"encoding/hex"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
)

// 255 characters of any script fit.
const maxNameBytes = 1024

// The content decides a file's type, but these names lie beside photos and are never one.
var otherEndings = strings.Fields(".txt .md .json .xml .xmp .aae .csv .ini .db .log .ds_store .html .htm .svg .js .css .pdf " +
	".doc .docx .xls .xlsx .ppt .pptx .zip .rar .7z .tar .gz .tgz .iso .dmg .exe .dll .sh .mp3 .wav .flac .m4a")

// File is what a client declares before it sends the bytes.
type File struct {
	Name       string     `json:"name"`
	Size       int64      `json:"size"`
	SHA256     string     `json:"sha256" doc:"Hex, of the whole file"`
	ModifiedAt *time.Time `json:"modifiedAt,omitempty" doc:"Dates a file that has no better date"`
}

func (f File) bytes() library.Bytes {
	return library.Bytes{SHA256: strings.ToLower(f.SHA256), Size: f.Size}
}

func (f File) check() *fault.Error {
	hash, err := hex.DecodeString(f.SHA256)
	ending := strings.ToLower(path.Ext(f.Name))
	switch {
	case strings.TrimSpace(f.Name) == "" || len(f.Name) > maxNameBytes || strings.ContainsRune(f.Name, 0):
		return fault.New(fault.Invalid, "invalid_name", "A file's name needs 1 to %d bytes, and no NUL.", maxNameBytes)
	case f.Size <= 0:
		return fault.New(fault.Invalid, "empty_file", "The file is empty.")
	case f.Size > MaxSize:
		return fault.New(fault.Invalid, "too_large", "The file has %s; the limit is %s.", size(f.Size), size(MaxSize))
	case err != nil || len(hash) != 32:
		return fault.New(fault.Invalid, "invalid_sha256", "sha256 must be the 64 hex digits of the whole file's hash.")
	case slices.Contains(otherEndings, ending):
		return fault.New(fault.Invalid, "unsupported_type", "A %s file is no photo or video.", ending)
	}
	return nil
}

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
