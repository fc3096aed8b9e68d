// Package backup copies a whole installation: into an archive, out of one, or straight into another installation.
//
// All three save the database of one instant as an SQLite file, and copy the files that it names.
package backup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/edits"
	"albumen/internal/ops/bydate"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/blob/encrypted"
)

// format is raised when older releases could no longer read an archive.
const format = 1

// Nothing here shares a prefix with an installation's own objects, so pruning can never reach those.
const (
	backupsPrefix = "backups/"
	objectsPrefix = "objects/"

	databaseName = "database.sqlite.gz"
	contentsName = "contents.jsonl.gz"
	manifestName = "manifest.json" // written last and removed first: only with it does a backup exist
)

// Archive is a place that holds backups. They share their originals and renditions.
type Archive struct {
	Store  blob.Store
	Prefix string // empty, or ending in "/"
	Name   string // the same however the place was written: an absolute path, or s3://bucket/prefix
	// StartOver lets a backup begin afresh in a place that has lost the ones it had.
	StartOver bool
	// Tidy, if set, removes what a killed backup had half written. No other runs meanwhile.
	Tidy func(context.Context) error

	byDate   *bydate.Tree // nil in a bucket
	key      *archiveKey  // nil without a passphrase
	encrypts bool         // its keys name the files of encrypted backups
}

// InFolder returns the archive in a folder, where a person can also find each original by its date and name.
func InFolder(folder *disk.Store) Archive {
	byDate := bydate.Attach(folder, objectsPrefix, "by-date")
	return Archive{Store: folder, Name: folder.Folder(), Tidy: folder.DiscardTemporary, byDate: byDate}
}

// Manifest describes one backup.
type Manifest struct {
	ID           string       `json:"id"`
	Format       int          `json:"format"`
	Installation string       `json:"installation"`
	TakenAt      time.Time    `json:"takenAt"`
	Release      string       `json:"release"`
	Schema       int64        `json:"schema"`
	Media        int64        `json:"media"`
	Bytes        int64        `json:"bytes"`
	Lost         int          `json:"lost"` // media of which it has no good original
	Database     blob.Content `json:"database"`
	Contents     blob.Content `json:"contents"`
	InPlace      InPlace      `json:"inPlace,omitzero"`
	Nightly      bool         `json:"nightly,omitempty"` // the server made it, and may prune it
	Encrypted    bool         `json:"encrypted,omitempty"`
}

// entry is a line of a backup's contents. It lets a person find a photo with no Albumen at hand.
type entry struct {
	Key  string `json:"key"`
	Name string `json:"name,omitempty"`
	blob.Content
}

// of returns the archive as it names the files of one backup, which may be from before it had a passphrase.
func (a Archive) of(manifest Manifest) Archive {
	a.encrypts = manifest.Encrypted
	return a
}

func (a Archive) backupKey(id, name string) string {
	if a.encrypts {
		name += encrypted.Suffix
	}
	return a.Prefix + backupsPrefix + id + "/" + name
}

// manifestKeys are where a backup's manifest is with encryption, and without.
func (a Archive) manifestKeys(id string) []string {
	return []string{a.of(Manifest{Encrypted: true}).backupKey(id, manifestName), a.of(Manifest{}).backupKey(id, manifestName)}
}

func (a Archive) object(name string) place {
	if a.encrypts {
		name = a.key.conceal(name)
	}
	return place{a.Store, a.Prefix + objectsPrefix + name}
}

func (a Archive) original(m *library.Medium) place {
	return a.object(m.LastingKey())
}

// remains is where a damaged original goes while the archive has no good one: it may be all that is left.
func (a Archive) remains(m *library.Medium) place {
	return a.object("damaged/" + m.UserID + "/" + m.ID)
}

// rendition has a key for each version: editing a photo replaces its renditions, and older backups need the old ones.
func (a Archive) rendition(m *library.Medium, key string) place {
	if key != m.Keys().Playback() || m.InPlace() {
		version := fmt.Sprintf("v%dr%d", m.Version, m.Rotation)
		if m.Framing != (edits.Framing{}) {
			version += fmt.Sprintf("f%08x", crc32.ChecksumIEEE(fmt.Append(nil, m.Framing)))
		}
		key = strings.TrimSuffix(key, path.Ext(key)) + "." + version + path.Ext(key)
	}
	return a.object(key)
}

// IDs names the finished backups, oldest first.
func (a Archive) IDs(ctx context.Context) (ids []string, err error) {
	for object, err := range a.Store.List(ctx, a.Prefix+backupsPrefix) {
		if err != nil {
			return nil, fmt.Errorf("list the backups: %w", err)
		}
		id := path.Base(path.Dir(object.Key))
		if slices.Contains(a.manifestKeys(id), object.Key) && a.wrote(a.backupKey(id, databaseName)) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids, nil
}

// nextID is the time, unless a backup has a later one. Restoring and pruning go by the order of the IDs, and a clock can go back.
func (a Archive) nextID(ctx context.Context, now time.Time) (string, error) {
	const layout = "2006-01-02-150405.000"
	ids, err := a.IDs(ctx)
	for _, id := range ids {
		if taken, err := time.Parse(layout, id); err == nil && id >= now.Format(layout) {
			now = taken.Add(time.Millisecond)
		}
	}
	return now.Format(layout), err
}

// ErrEmpty means that an archive holds no finished backup.
var ErrEmpty = errors.New("there is no finished backup in that place")

// Manifest reads the backup with that ID, or with none the newest.
func (a Archive) Manifest(ctx context.Context, id string) (manifest Manifest, err error) {
	if id == "" {
		ids, err := a.IDs(ctx)
		if err != nil {
			return manifest, err
		}
		if len(ids) == 0 {
			return manifest, ErrEmpty
		}
		id = ids[len(ids)-1]
	}
	for _, key := range a.manifestKeys(id) {
		manifest, err = a.readManifest(ctx, key)
		if !errors.Is(err, blob.ErrNotFound) {
			break
		}
	}
	switch {
	case errors.Is(err, blob.ErrNotFound):
		return manifest, fmt.Errorf("there is no backup %q; `storage-batch backup list` names them", id)
	case err != nil:
		return manifest, err
	case manifest.Format > format:
		return manifest, fmt.Errorf("the backup %s was made by Albumen %s, which is newer than this one", id, manifest.Release)
	}
	manifest.ID = id
	return manifest, nil
}

func (a Archive) readManifest(ctx context.Context, key string) (manifest Manifest, err error) {
	unreadable := func(err error) error {
		return fmt.Errorf("%s can't be read; removing it gives up that one backup: %w", key, err)
	}
	object, err := a.Store.Open(ctx, key)
	if errors.Is(err, blob.ErrDamaged) {
		return manifest, unreadable(err)
	}
	if err != nil {
		return manifest, err
	}
	defer object.Close()
	isEncrypted := strings.HasSuffix(key, encrypted.Suffix)
	if isEncrypted && a.key == nil {
		return manifest, errNoPassphrase
	}
	if err := json.NewDecoder(object).Decode(&manifest); err != nil {
		return manifest, unreadable(err)
	}
	manifest.Encrypted = isEncrypted
	return manifest, nil
}

func (a Archive) publish(ctx context.Context, manifest Manifest) error {
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	return a.Store.Put(ctx, a.backupKey(manifest.ID, manifestName), bytes.NewReader(text), int64(len(text)))
}

// Mend replaces a medium's original in a store with the archive's, if that one is good.
func (a Archive) Mend(ctx context.Context, store blob.Store, m *library.Medium) error {
	to := place{store, m.Keys().Original()}
	err := a.original(m).copyAndCheck(ctx, to, m.Content())
	if a.encrypts && blob.IsLost(err) { // a backup from before the passphrase may have it
		return a.of(Manifest{}).original(m).copyAndCheck(ctx, to, m.Content())
	}
	return err
}

var ownKey = regexp.MustCompile(`^(backups/[0-9.-]+/(database\.sqlite\.gz|contents\.jsonl\.gz)(\.age)?` +
	`|objects/[0-9a-f]{2}/[0-9a-f]{38}\.age` +
	`|objects/(originals|renditions|damaged)/[0-9a-v]{26}/[0-9a-v]{26}[.\w]*)$`)

// wrote reports whether a backup made this key. Pruning removes no other, since the drive may have had a folder called backups.
func (a Archive) wrote(key string) bool { return ownKey.MatchString(strings.TrimPrefix(key, a.Prefix)) }
