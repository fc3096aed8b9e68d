// Package ledger remembers which files were hashed and which reached the server, so that neither is done twice.
package ledger

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Entry is what is known of the file at one path.
type Entry struct {
	Version        string // of the file when it was hashed
	SHA256         string
	MediaID        string // once the server has verified it
	SidecarVersion string // of the sidecars that were applied to that medium
	Applied        string // a digest of each detail that they gave
}

// Unrecorded reports whether an earlier release wrote the entry. Back then the server recorded no deletions,
// and the ledger no applied details.
func (e Entry) Unrecorded() bool { return e.MediaID != "" && e.Applied == "" }

// Digests reads Applied, by detail.
func (e Entry) Digests() map[string]string {
	digests := map[string]string{}
	for pair := range strings.FieldsSeq(e.Applied) {
		if detail, digest, ok := strings.Cut(pair, "="); ok {
			digests[detail] = digest
		}
	}
	return digests
}

// SetDigests writes Applied, which is then never empty.
func (e *Entry) SetDigests(digests map[string]string) {
	e.Applied = "-"
	for _, detail := range slices.Sorted(maps.Keys(digests)) {
		e.Applied += " " + detail + "=" + digests[detail]
	}
}

// Ledger is a file of lines, of which the last for each path counts. Lines are only ever appended,
// so several processes can share it, and a crash tears one line at most. Its zero value keeps no file.
type Ledger struct {
	mu         sync.Mutex
	entries    map[string]Entry // by the path's digest
	unrecorded map[string]bool  // by SHA-256
	file       *os.File
}

// endOfLine tells a whole line from a torn one.
const endOfLine = "."

// Open reads the ledger at path. Unless it is read-only, changes are written there.
func Open(path string, readOnly bool) (*Ledger, error) {
	l := &Ledger{}
	if err := l.read(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if readOnly {
		return l, nil
	}
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	return l, err
}

func (l *Ledger) read(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<30) // a power cut can leave a long run of zeros
	for lines.Scan() {
		fields := strings.Split(lines.Text(), "\t")
		if len(fields) == 6 {
			fields = slices.Insert(fields, 5, "") // an earlier version's line
		}
		if len(fields) == 7 && strings.HasPrefix(fields[6], endOfLine) {
			l.remember(fields[0], Entry{
				Version: fields[1], SHA256: fields[2], MediaID: fields[3], SidecarVersion: fields[4], Applied: fields[5],
			})
		}
	}
	return lines.Err()
}

func (l *Ledger) remember(key string, entry Entry) {
	if l.entries == nil {
		l.entries, l.unrecorded = map[string]Entry{}, map[string]bool{}
	}
	l.entries[key] = entry
	if entry.Unrecorded() {
		l.unrecorded[entry.SHA256] = true
	} else if entry.MediaID != "" {
		delete(l.unrecorded, entry.SHA256)
	}
}

func keyOf(path string) string {
	digest := sha256.Sum256([]byte(path))
	return fmt.Sprintf("%x", digest[:16])
}

// Get returns the entry of a path, or a zero one.
func (l *Ledger) Get(path string) Entry {
	key := keyOf(path)
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries[key]
}

// Unrecorded reports whether these bytes were last seen on a server that remembered no deletions, under any path.
func (l *Ledger) Unrecorded(sha256 string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.unrecorded[sha256]
}

// Put records the entry of a path.
func (l *Ledger) Put(path string, entry Entry) error {
	key := keyOf(path)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.entries[key] == entry {
		return nil
	}
	l.remember(key, entry)
	if l.file == nil {
		return nil
	}
	// The line break comes first, to end whatever a crash left unfinished.
	fields := []string{key, entry.Version, entry.SHA256, entry.MediaID, entry.SidecarVersion, entry.Applied, endOfLine}
	_, err := l.file.WriteString("\n" + strings.Join(fields, "\t"))
	return err
}

// An album's line has a key that no absolute path has.
const albumPrefix, sourcePrefix, folderPrefix, unarranged, takenOut = "album ", "source ", "folder ", "unarranged", "taken out"

// AlbumFor returns the ID that an album of an export, a Takeout, a title or a renamed folder got, if any.
func (l *Ledger) AlbumFor(source string) string { return l.Get(sourcePrefix + source).Version }

// SetAlbumFor records the ID that an album of an export, a Takeout, a title or a renamed folder got.
func (l *Ledger) SetAlbumFor(source, albumID string) error {
	return l.Put(sourcePrefix+source, Entry{Version: albumID})
}

// FolderOf returns the path of the folder that an album stands for, if that is known.
func (l *Ledger) FolderOf(albumID string) string {
	path, _ := strconv.Unquote(l.Get(folderPrefix + albumID).Version) // nothing gives ""
	return path
}

// SetFolderOf records the path of the folder that an album stands for.
func (l *Ledger) SetFolderOf(albumID, path string) error {
	return l.Put(folderPrefix+albumID, Entry{Version: strconv.Quote(path)})
}

// Unarranged reports whether an album still waits for its order and cover.
func (l *Ledger) Unarranged(albumID string) bool {
	return l.Get(albumPrefix+albumID).Version == unarranged
}

// SetUnarranged records whether an album still waits for its order and cover.
func (l *Ledger) SetUnarranged(albumID string, waits bool) error {
	var entry Entry
	if waits {
		entry.Version = unarranged
	}
	return l.Put(albumPrefix+albumID, entry)
}

// TakenOut reports whether a medium was found to have left an album before the server recorded that.
func (l *Ledger) TakenOut(albumID, mediaID string) bool {
	return l.Get(albumPrefix+albumID+" "+mediaID).Version == takenOut
}

// SetTakenOut records that a medium has left an album.
func (l *Ledger) SetTakenOut(albumID, mediaID string) error {
	return l.Put(albumPrefix+albumID+" "+mediaID, Entry{Version: takenOut})
}

// Close closes the file.
func (l *Ledger) Close() error {
	if l.file == nil {
		return nil
	}
	return errors.Join(l.file.Sync(), l.file.Close())
}
