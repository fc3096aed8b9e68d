package device

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/filename"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

const (
	maxNameBytes = 1024
	maxDepth     = 32
	rootID       = 1
)

// Kind is what a path holds.
type Kind string

// The kinds of entry.
const (
	Subfolder Kind = "folder"
	Medium    Kind = "medium" // its bytes are the library's, for as long as the user keeps them
	SmallFile Kind = "small"  // no photo or video; its bytes are in the database
)

// Entry is one path of a device's folder.
type Entry struct {
	ID   int64 // a number, since the Nextcloud apps take no other ID
	Name string
	Kind Kind
	library.Bytes
	Checksum   string // as the app declared it, such as SHA1:…
	ModifiedAt time.Time

	parentID int64
}

const entryColumns = "id, parent_id, name, kind, size, sha256, checksum, modified_at"

func (e *Entry) fields() []any {
	return []any{&e.ID, &e.parentID, &e.Name, (*string)(&e.Kind), &e.Size, &e.SHA256, &e.Checksum, db.AsTime(&e.ModifiedAt)}
}

// newEntryID is random, so that a restored database doesn't give out an ID that an app knows for another file.
func newEntryID() int64 { return rootID + 1 + rand.Int64N(1<<62) }

// stemOf is equal for names that differ only in their ending, their case or their Unicode form.
func stemOf(name string) string {
	return id.Digest(filename.Key(withoutEnding(name)))[:16]
}

func withoutEnding(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Path names an entry by the names that lead to it. That of the folder itself is empty.
type Path []string

// folders writes the path without its last name.
func (p Path) folders() string { return strings.Join(p[:max(len(p)-1, 0)], "/") }

// ParsePath reads names that are separated by slashes.
func ParsePath(text string) (Path, error) {
	names := strings.FieldsFunc(text, func(r rune) bool { return r == '/' })
	if len(names) > maxDepth {
		return nil, fault.New(fault.BadRequest, "invalid_path", "A path can have %d names.", maxDepth)
	}
	for _, name := range names {
		readable := utf8.ValidString(name) && !strings.ContainsRune(name, 0)
		if !readable || len(name) > maxNameBytes || name == "." || name == ".." {
			return nil, fault.New(fault.BadRequest, "invalid_path",
				"A name needs up to %d bytes of UTF-8 with no NUL, and can't be . or .. alone.", maxNameBytes)
		}
	}
	return names, nil
}

func (p Path) parent() Path { return p[:len(p)-1] }

func (p Path) name() string { return p[len(p)-1] }

func (f *Folder) entries(conn db.Conn, where string, args ...any) ([]Entry, error) {
	return f.entriesIn(conn, "device_entries", where, args...)
}

// entriesBy names the index, since SQLite would rather read a whole subfolder than a second tree.
func (f *Folder) entriesBy(conn db.Conn, index, where string, args ...any) ([]Entry, error) {
	return f.entriesIn(conn, "device_entries"+conn.UseIndex(index), where, args...)
}

func (f *Folder) entriesIn(conn db.Conn, table, where string, args ...any) ([]Entry, error) {
	query := "SELECT " + entryColumns + " FROM " + table + " WHERE device_id = ? AND " + where
	found, err := db.All(conn, (*Entry).fields, query, append([]any{f.DeviceID}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read the device's folder: %w", err)
	}
	return found, nil
}

// child finds the entry with exactly that name, or else with another Unicode form of it, or returns nil.
// Apple's devices write accents and Hangul in a form of their own, and their apps don't keep to one.
func (f *Folder) child(conn db.Conn, parentID int64, name string) (*Entry, error) {
	forms := []string{name, norm.NFC.String(name), norm.NFD.String(name)}
	found, err := f.entries(conn, "parent_id = ? AND name IN (?)", parentID, forms)
	if len(found) == 0 {
		return nil, err
	}
	exact := slices.IndexFunc(found, func(e Entry) bool { return e.Name == name })
	return &found[max(exact, 0)], nil
}

// walk returns the entries along a path, beginning with the folder itself, as far as they exist.
func (f *Folder) walk(conn db.Conn, p Path) ([]Entry, error) {
	trail := []Entry{{ID: rootID, Kind: Subfolder, ModifiedAt: f.createdAt}}
	for _, name := range p {
		next, err := f.child(conn, trail[len(trail)-1].ID, name)
		if next == nil {
			return trail, err
		}
		trail = append(trail, *next)
	}
	return trail, nil
}

func (f *Folder) find(conn db.Conn, p Path) (Entry, error) {
	trail, err := f.walk(conn, p)
	if err != nil {
		return Entry{}, err
	}
	if len(trail) <= len(p) {
		return Entry{}, ErrNoEntry
	}
	return trail[len(p)], nil
}
