package backup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"albumen/internal/store/blob"
)

// Pruned counts what pruning removed.
type Pruned struct {
	Backups int   `json:"backups"`
	Objects int   `json:"objects"`
	Bytes   int64 `json:"bytes"`
}

// Prune keeps the newest backups, and removes the others and every object that those don't need.
func (i Installation) Prune(ctx context.Context, archive Archive, keep int) (pruned Pruned, err error) {
	if keep < 1 {
		return pruned, errors.New("at least one backup must be kept")
	}
	return i.PruneChosen(ctx, archive, func(ids []string) ([]string, error) { return ids[:max(0, len(ids)-keep)], nil })
}

// PruneChosen removes the backups that choose picks from all IDs, and every object that the others don't need.
func (i Installation) PruneChosen(
	ctx context.Context, archive Archive, choose func(ids []string) (old []string, err error),
) (pruned Pruned, err error) {
	err = i.owning(ctx, archive, func(ctx context.Context, _ string) error {
		ids, err := archive.IDs(ctx)
		if err != nil {
			return err
		}
		if len(ids) == 0 {
			return ErrEmpty // what is there may be a first backup that can still be resumed
		}
		old, err := choose(ids)
		if err != nil {
			return err
		}
		w, err := i.newWork()
		if err != nil {
			return err
		}
		defer w.close()
		needed, err := newIndex(ctx, w.folder.Path("needed.sqlite"))
		if err != nil {
			return err
		}
		defer needed.file.Close()

		allEncrypted := true
		for _, id := range ids {
			if slices.Contains(old, id) {
				continue
			}
			manifest, err := archive.Manifest(ctx, id)
			if err == nil {
				err = archive.of(manifest).addNeeds(ctx, manifest, needed)
			}
			if err != nil {
				return fmt.Errorf("nothing was pruned, because a backup that is to stay can't be read: %w", err)
			}
			allEncrypted = allEncrypted && manifest.Encrypted
		}
		for _, id := range old {
			if err := remove(ctx, archive.Store, archive.manifestKeys(id)); err != nil {
				return err
			}
			pruned.Backups++
		}
		err = errors.Join(archive.sweep(ctx, backupsPrefix, needed, &pruned), archive.sweep(ctx, objectsPrefix, needed, &pruned))
		if err == nil && allEncrypted && archive.byDate != nil {
			return archive.byDate.DropIndex()
		}
		return err
	})
	return pruned, err
}

func (a Archive) addNeeds(ctx context.Context, manifest Manifest, needed *index) error {
	id := manifest.ID
	for _, name := range []string{manifestName, databaseName, contentsName} {
		if err := needed.add(a.backupKey(id, name), 0); err != nil {
			return err
		}
	}
	if err := blob.Check(ctx, a.Store, a.backupKey(id, databaseName), manifest.Database, true); err != nil {
		return fmt.Errorf("%s: %w", a.backupKey(id, databaseName), err)
	}
	return place{a.Store, a.backupKey(id, contentsName)}.unpack(ctx, manifest.Contents, func(contents io.Reader) error {
		for lines := json.NewDecoder(contents); ; {
			var line entry
			if err := lines.Decode(&line); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if err := needed.add(a.Prefix+line.Key, 0); err != nil {
				return err
			}
		}
	})
}

func (a Archive) sweep(ctx context.Context, prefix string, needed *index, pruned *Pruned) error {
	const keysAtOnce = 1000
	sizes := map[string]int64{}
	var keys []string
	flush := func() error {
		wanted, err := needed.sizes(keys)
		if err != nil {
			return err
		}
		unwanted := slices.DeleteFunc(keys, func(key string) bool { _, ok := wanted[key]; return ok })
		for _, key := range unwanted {
			pruned.Objects, pruned.Bytes = pruned.Objects+1, pruned.Bytes+sizes[key]
		}
		keys, sizes = nil, map[string]int64{}
		return remove(ctx, a.Store, unwanted)
	}
	for object, err := range a.Store.List(ctx, a.Prefix+prefix) {
		if err != nil {
			return err
		}
		if !a.wrote(object.Key) {
			continue
		}
		keys, sizes[object.Key] = append(keys, object.Key), object.Size
		if len(keys) == keysAtOnce {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

func remove(ctx context.Context, store blob.Store, keys []string) error {
	for key, err := range store.Delete(ctx, keys) {
		return fmt.Errorf("remove %s: %w", key, err)
	}
	return nil
}
