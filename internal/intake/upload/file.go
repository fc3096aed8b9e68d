package upload

import (
	"encoding/hex"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/filename"
	"albumen/internal/library"
	"albumen/internal/library/quota"
)

// 255 characters of any script fit.
const maxNameBytes = 1024

// maxFolderBytes is how much of a folder's path is searched for a date.
const maxFolderBytes = 4096

// The content decides a file's type, but these names lie beside photos and are never one.
var otherEndings = strings.Fields(".txt .md .json .xml .xmp .aae .csv .ini .db .log .ds_store .html .htm .svg .js .css .pdf " +
	".doc .docx .xls .xlsx .ppt .pptx .zip .rar .7z .tar .gz .tgz .iso .dmg .exe .dll .sh .mp3 .wav .flac .m4a")

// File is what a client declares before it sends the bytes.
type File struct {
	Name       string     `json:"name"`
	Size       int64      `json:"size"`
	SHA256     string     `json:"sha256" doc:"Hex, of the whole file"`
	ModifiedAt *time.Time `json:"modifiedAt,omitempty" doc:"Dates a file that has no better date"`
	Folder     string     `json:"folder,omitempty" example:"Scans/1974 Wedding" doc:"A date in it counts before modifiedAt. It isn't kept"`
}

func (f File) bytes() library.Bytes {
	return library.Bytes{SHA256: strings.ToLower(f.SHA256), Size: f.Size}
}

func (f File) check() *fault.Error {
	if why := checkName(f.Name); why != nil {
		return why
	}
	hash, err := hex.DecodeString(f.SHA256)
	switch {
	case f.Size <= 0:
		return fault.New(fault.Invalid, "empty_file", "The file is empty.")
	case f.Size > MaxSize:
		return tooLarge(f.Size)
	case err != nil || len(hash) != 32:
		return fault.New(fault.Invalid, "invalid_sha256", "sha256 must be the 64 hex digits of the whole file's hash.")
	}
	return nil
}

func checkName(name string) *fault.Error {
	switch {
	case strings.TrimSpace(name) == "" || len(name) > maxNameBytes || strings.ContainsRune(name, 0) || !utf8.ValidString(name):
		return fault.New(fault.Invalid, "invalid_name", "A file's name needs 1 to %d bytes of UTF-8, and no NUL.", maxNameBytes)
	case filename.HasEnding(name, otherEndings...):
		return fault.New(fault.Invalid, "unsupported_type", "A %s file is no photo or video.", strings.ToLower(path.Ext(name)))
	}
	return nil
}

// MayBeMedium reports whether a file of that name is taken into the library.
func MayBeMedium(name string) bool { return checkName(name) == nil }

func tooLarge(bytes int64) *fault.Error {
	return fault.New(fault.Invalid, "too_large", "The file has %s; the limit is %s.", size(bytes), size(MaxSize))
}

// QuotaExceeded is the code of the refusal of a file that doesn't fit its owner's quota.
const QuotaExceeded = "quota_exceeded"

func overQuota(storage quota.Storage, bytes int64) *fault.Error {
	advice := "Empty the trash, or ask the admin for more."
	if bytes <= storage.LimitBytes-storage.UsedBytes {
		advice = "Uploads that aren't finished hold " + size(storage.ReservedBytes) + ": finish them, or discard them in the web app."
	}
	return fault.New(fault.Conflict, QuotaExceeded, "The file has %s, and %s of the storage is free. %s",
		size(bytes), size(storage.Free()), advice)
}

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
