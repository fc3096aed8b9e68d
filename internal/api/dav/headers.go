package dav

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"albumen/internal/intake/device"
	"albumen/internal/intake/upload"
)

const mtimeHeader = "X-OC-Mtime"

// sent reads what a request's headers say of the file that it brings.
func (r Request) sent() device.Sent {
	return device.Sent{
		Size:        r.declaredSize(),
		Checksum:    r.Header.Get("OC-Checksum"),
		ModifiedAt:  parseUnixTime(r.Header.Get(mtimeHeader)),
		MakeParents: r.Header.Get("X-NC-WebDAV-Auto-Mkcol") == "1" || r.Header.Get("X-NC-WebDAV-AutoMkcol") == "1",
		Expects:     r.expects,
	}
}

// declaredSize is the whole file's size, as Nextcloud's clients or macOS give it beside a body with no length.
func (r Request) declaredSize() int64 {
	for _, name := range []string{"OC-Total-Length", "X-Expected-Entity-Length"} {
		if size, err := strconv.ParseInt(r.Header.Get(name), 10, 64); err == nil && size >= 0 {
			return size
		}
	}
	return upload.UnknownSize
}

// parseUnixTime reads seconds, which may have a fraction. It returns nil for what no HTTP date can show.
func parseUnixTime(text string) *time.Time {
	const firstSecond, lastSecond = -62135596800, 253402300799 // of the years 1 and 9999
	seconds, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err == nil && seconds >= firstSecond && seconds <= lastSecond {
		return new(time.Unix(int64(seconds), 0))
	}
	return nil
}

func (r Request) mayOverwrite() bool { return !strings.EqualFold(r.Header.Get("Overwrite"), "F") }

// expects holds a request's conditions against what is at its path.
func (r Request) expects(there *device.Entry) bool {
	ifMatch, ifNoneMatch := r.Header.Get("If-Match"), r.Header.Get("If-None-Match")
	if there == nil {
		return ifMatch == ""
	}
	names := func(tags string) bool { return tags == "*" || strings.Contains(tags, r.etag(*there)) }
	if r.Method == "MOVE" && !r.mayOverwrite() {
		return false
	}
	return (ifMatch == "" || names(ifMatch)) && !names(ifNoneMatch)
}

// etag follows a file's content, so it stays when the photo is edited or deleted, and after a restore.
func (r Request) etag(entry device.Entry) string {
	if entry.SHA256 == "" {
		return r.Folder.Version
	}
	return entry.SHA256[:32]
}

// fileID has the form of Nextcloud's: the number, and then what tells installations apart.
func (r Request) fileID(entry device.Entry) string {
	const digits = 8
	number := strconv.FormatInt(entry.ID, 10)
	return strings.Repeat("0", max(0, digits-len(number))) + number + "oc" + r.Folder.DeviceID[16:]
}

func (r Request) identify(entry device.Entry) {
	header := r.Writer.Header()
	header.Set("ETag", `"`+r.etag(entry)+`"`)
	header.Set("OC-ETag", header.Get("ETag"))
	header.Set("OC-FileId", r.fileID(entry))
}

// acknowledge tells an app that it may now delete its own copy.
func (r Request) acknowledge(placed device.Placed, timeAccepted bool) {
	r.identify(placed.Entry)
	if timeAccepted {
		r.Writer.Header().Set(mtimeHeader, "accepted")
	}
	status := http.StatusCreated
	if placed.Replaced {
		status = http.StatusNoContent
	}
	r.Writer.WriteHeader(status)
}

// emptyOfSize stands in for a file of which only the size is asked.
func emptyOfSize(size int64) io.ReadSeeker {
	return io.NewSectionReader(strings.NewReader(""), 0, size)
}
