package decode

import (
	"fmt"
	"net/http"
	"strings"
	"sync"

	"albumen/internal/media/meta"
)

func (f *file) cutShort() *meta.Failure {
	return meta.Failuref(meta.Truncated, "This %s file is truncated: it ends before all of its data.", f.format.Name)
}

// undecodable words a decoder's complaint.
func (f *file) undecodable(err error) *meta.Failure {
	said, _, _ := strings.Cut(strings.TrimSpace(strings.ToValidUTF8(err.Error(), "?")), "\n")
	if forLackOfMemory(err) {
		return meta.Failuref(meta.OutOfMemory, "Decoding this %s file takes more memory than it may use.", f.format.Name)
	}
	if said != "" {
		said = fmt.Sprintf(" (%.200s)", strings.TrimRight(said, ". "))
	}
	return meta.Failuref(meta.Damaged, "This %s file is damaged, truncated or of an unsupported kind%s.", f.format.Name, said)
}

// forLackOfMemory reads a decoder's complaint, or nil. A resource is "temporarily unavailable" when a thread gets no stack.
func forLackOfMemory(err error) bool {
	said := strings.ToLower(fmt.Sprint(err))
	return strings.Contains(said, "memory") || strings.Contains(said, "alloc") || strings.Contains(said, "temporarily unavailable")
}

// makeDo notes an error that the decode goes on without, so that it can be repeated if more memory would give a better picture.
func (f *file) makeDo(err error) { f.starved = f.starved || forLackOfMemory(err) }

// notAMedium says what a file is instead.
func notAMedium(head []byte) *meta.Failure {
	if len(head) == 0 {
		return meta.Failuref(meta.Empty, "The file is empty.")
	}
	mime, _, _ := strings.Cut(http.DetectContentType(head), ";")
	names := map[string]string{
		"text/html": "a web page (HTML)", "text/xml": "an XML or SVG document", "text/plain": "text",
		"application/pdf": "a PDF document", "application/zip": "a ZIP archive",
	}
	if name, ok := names[mime]; ok {
		return meta.Failuref(meta.NotMedia, "The file is %s, not a photo or a video.", name)
	}
	return meta.Failuref(meta.NotMedia, "The file is not a photo or a video in a supported format.")
}

// Log keeps the start of what another process writes.
type Log struct {
	mu   sync.Mutex
	text []byte
}

func (l *Log) Write(p []byte) (int, error) {
	const limit = 4096
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text = append(l.text, p[:min(len(p), limit-len(l.text))]...)
	return len(p), nil
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.text)
}
