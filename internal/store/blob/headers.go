package blob

import (
	"cmp"
	"net/http"
)

// SetHeaders describes a download so that no browser runs it as a page, whatever it holds.
func SetHeaders(header http.Header, download Download) {
	header.Set("Content-Type", cmp.Or(download.ContentType, "application/octet-stream"))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	if download.FileName != "" {
		header.Set("Content-Disposition", Attachment(download.FileName))
	}
}
