package backup

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"albumen/internal/kit/version"
	"albumen/internal/library"
	"albumen/internal/ops/rollback"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

// Made is a finished backup, and what making it took.
type Made struct {
	ID string `json:"id"`
	Result
}

// Backup adds a backup to the archive while the installation is in use.
// With rehash it reads the archive's originals too, and replaces those that have rotted.
func (i Installation) Backup(ctx context.Context, archive Archive, rehash bool) (made Made, err error) {
	err = i.owning(ctx, archive, func(ctx context.Context, installationID string) error {
		if err := i.requireBackups(ctx, archive); err != nil {
			return err
		}
		pinned, unpin, err := archive.pin(ctx)
		if err != nil {
			return err
		}
		defer unpin()
		if err := archive.keepKey(ctx); err != nil {
			return err
		}
		w, err := i.newWork()
		if err != nil {
			return err
		}
		defer w.close()
		b := &backingUp{work: w, source: i, archive: pinned, rehash: rehash}
		made.ID, err = b.run(ctx, installationID)
		made.Result = w.result
		if err == nil {
			i.remember(ctx, archive)
		}
		return err
	})
	return made, err
}

// owning runs work on an archive of this installation's, while no other backup or pruning runs.
func (i Installation) owning(ctx context.Context, archive Archive, work func(ctx context.Context, installationID string) error) error {
	return lease.Keeper{DB: i.DB, Log: i.Log}.Now(ctx, lease.Job{Name: "backup", Run: func(ctx context.Context) error {
		conn := i.DB.Primary(ctx)
		installationID, err := db.Value[string](conn, "SELECT id FROM installation")
		if err != nil {
			return err
		}
		if err := blob.Confirm(ctx, i.Store); err != nil {
			return err
		}
		if err := archive.refuseForeign(ctx, installationID); err != nil {
			return err
		}
		if err := needAccounts(conn); err != nil {
			return err
		}
		if archive.Tidy != nil {
			if err := archive.Tidy(ctx); err != nil {
				return err
			}
		}
		return work(ctx, installationID)
	}})
}

func needAccounts(conn db.Conn) error {
	used, err := conn.Exists("SELECT 1 FROM users")
	if err == nil && !used {
		return errors.New("this installation has no accounts: are ALBUMEN_DATA_DIR and the other settings the server's?")
	}
	return err
}

type backingUp struct {
	*work
	source  Installation
	archive Archive
	rehash  bool
	held    map[string]int64 // the sizes of what the archive has for the current page
}

func (b *backingUp) run(ctx context.Context, installationID string) (id string, err error) {
	manifest := Manifest{Format: format, Installation: installationID, TakenAt: time.Now().UTC(), Release: version.Version}
	manifest.ID, err = b.archive.nextID(ctx, manifest.TakenAt)
	if err != nil {
		return "", err
	}
	if err := b.save(ctx, b.source.DB); err != nil {
		return "", err
	}
	if err := b.copyFiles(ctx); err != nil {
		return "", err
	}
	if err := b.nameOriginals(ctx); err != nil {
		b.log.Warn("can't name the backup's originals by their dates", "error", err) // a restore doesn't need the names
	}
	if err := b.recordLosses(ctx, b.source.DB); err != nil {
		b.log.Warn("can't record findings for the admin", "error", err) // a full disk must not stop a backup
	}
	manifest.Media, manifest.Bytes, manifest.Lost = b.result.Media, b.result.Bytes, len(b.result.Lost)
	manifest.InPlace, manifest.Nightly, manifest.Encrypted = b.result.InPlace, b.source.Nightly, b.archive.encrypts
	manifest.Schema, err = b.saved.SchemaVersion(ctx)
	if err != nil {
		return "", err
	}
	if err := notePlace(ctx, b.saved, b.archive); err != nil {
		return "", err
	}
	if err := errors.Join(b.writeContents(ctx), rollback.Mark(ctx, b.saved), b.saved.Seal(ctx)); err != nil {
		return "", err
	}
	store := b.archive.Store
	manifest.Contents, err = (place{store, b.archive.backupKey(manifest.ID, contentsName)}).pack(ctx, b.folder.Path("contents"))
	if err != nil {
		return "", err
	}
	manifest.Database, err = (place{store, b.archive.backupKey(manifest.ID, databaseName)}).pack(ctx, b.folder.Path(savedName))
	if err != nil {
		return "", err
	}
	return manifest.ID, b.archive.publish(ctx, manifest)
}

func (b *backingUp) copyFiles(ctx context.Context) error {
	// One listing asks a bucket about a thousand objects at a time.
	stored, err := newIndex(ctx, b.folder.Path("stored.sqlite"))
	if err != nil {
		return err
	}
	defer stored.file.Close()
	for object, err := range b.archive.Store.List(ctx, b.archive.Prefix+objectsPrefix) {
		if err == nil {
			err = stored.add(object.Key, object.Size)
		}
		if err != nil {
			return fmt.Errorf("list the archive: %w", err)
		}
	}
	return b.eachMedium(ctx, func(page []library.Medium) (err error) {
		var keys []string
		for i := range page {
			m := &page[i]
			keys = append(keys, b.archive.original(m).key, b.archive.remains(m).key)
			for _, key := range m.Renditions() {
				keys = append(keys, b.archive.rendition(m, key).key)
			}
		}
		b.held, err = stored.sizes(keys)
		return err
	}, func(ctx context.Context, m *library.Medium) error {
		if err := b.copyOriginal(ctx, m); err != nil {
			return err
		}
		return b.copyRenditions(ctx, m)
	})
}

// holds reports whether the archive has a medium's original already.
func (b *backingUp) holds(ctx context.Context, m *library.Medium) (bool, error) {
	there := b.archive.original(m)
	if sized := b.held[there.key] == m.Size; !sized || !b.rehash {
		return sized, nil
	}
	err := blob.Check(ctx, there.store, there.key, m.Content(), false)
	if blob.IsLost(err) {
		b.log.Warn("the archive's copy of an original has rotted", "key", there.key)
		return false, nil
	}
	return err == nil, err
}

func (b *backingUp) copyOriginal(ctx context.Context, m *library.Medium) error {
	if m.InPlace() {
		return b.copyInPlace(ctx, m)
	}
	if held, err := b.holds(ctx, m); held || err != nil {
		return err
	}
	if err := b.source.pace(ctx, m); err != nil {
		return err
	}
	from, to := place{b.source.Store, m.Keys().Original()}, b.archive.original(m)
	_, lost := from.copyTo(ctx, to, m.Content())
	if lost == nil {
		b.noteCopied(m)
	}
	if !blob.IsLost(lost) {
		return lost
	}
	forGood, err := b.noteLost(ctx, b.source.DB, m, lost)
	if remains := b.archive.remains(m); forGood && b.held[remains.key] == 0 {
		return unlessLost(from.copyTo(ctx, remains, blob.Content{}))
	}
	return err
}

// copyRenditions may leave some out. A restore has those made again.
func (b *backingUp) copyRenditions(ctx context.Context, m *library.Medium) error {
	var copied []string
	for _, key := range m.Renditions() {
		if to := b.archive.rendition(m, key); b.held[to.key] == 0 {
			if err := unlessLost(place{b.source.Store, key}.copyTo(ctx, to, blob.Content{})); err != nil {
				return err
			}
			copied = append(copied, to.key)
		}
	}
	if len(copied) == 0 {
		return nil
	}
	// What was copied while the photo was being turned may not be the version that its key says.
	unchanged, err := library.HasSameRenditions(b.source.DB.Primary(ctx), m)
	if err != nil || unchanged {
		return err
	}
	return remove(ctx, b.archive.Store, copied)
}

func (b *backingUp) nameOriginals(ctx context.Context) error {
	if b.archive.byDate == nil || b.archive.encrypts {
		return nil
	}
	saved := b.saved.Primary(ctx)
	for page, err := range library.Stored(saved, "") {
		if err == nil {
			err = b.archive.byDate.Show(ctx, saved, page)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *backingUp) writeContents(ctx context.Context) error {
	file, err := os.Create(b.folder.Path("contents"))
	if err != nil {
		return err
	}
	defer file.Close()
	lost := map[string]bool{}
	for _, fault := range b.result.Lost {
		lost[fault.Key] = true
	}
	buffered := bufio.NewWriter(file)
	lines := json.NewEncoder(buffered)
	// The writer remembers its first error for Flush.
	write := func(p place, name string, content blob.Content) {
		_ = lines.Encode(entry{Key: strings.TrimPrefix(p.key, b.archive.Prefix), Name: name, Content: content})
	}
	for page, err := range library.Stored(b.saved.Primary(ctx), "") {
		if err != nil {
			return err
		}
		for i := range page {
			m := &page[i]
			if !m.InPlace() || !b.source.SkipFolders {
				write(b.archive.original(m), m.Name, m.Content())
			}
			if lost[m.Keys().Original()] {
				write(b.archive.remains(m), m.Name, blob.Content{})
			}
			for _, key := range m.Renditions() {
				write(b.archive.rendition(m, key), "", blob.Content{})
			}
		}
	}
	return buffered.Flush()
}
