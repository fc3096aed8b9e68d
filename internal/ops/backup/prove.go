package backup

import (
	"context"
	"errors"
	"fmt"
	"io"

	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Proof is what a test of a backup found.
type Proof struct {
	Read     int64 // originals that were rehashed
	Replaced int64 // of those, the ones that had rotted, and were copied again
	Lost     int64 // they had rotted, and the installation has no good copy either
}

// Prove does what a restore of the newest backup would, short of writing: it opens the database, reads the contents,
// and rehashes the originals that chosen picks. One that has rotted is replaced with the installation's.
func (i Installation) Prove(ctx context.Context, archive Archive, chosen func(Manifest, *library.Medium) bool) (proof Proof, err error) {
	err = i.owning(ctx, archive, func(ctx context.Context, _ string) error {
		pinned, unpin, err := archive.pin(ctx)
		if err != nil {
			return err
		}
		defer unpin()
		w, err := i.newWork()
		if err != nil {
			return err
		}
		defer w.close()
		p := &proving{work: w, source: i, archive: pinned, proof: &proof}
		return p.run(ctx, chosen)
	})
	return proof, err
}

type proving struct {
	*work
	source  Installation
	archive Archive
	proof   *Proof
}

func (p *proving) run(ctx context.Context, chosen func(Manifest, *library.Medium) bool) error {
	manifest, err := p.archive.Manifest(ctx, "")
	if err != nil {
		return err
	}
	if manifest.Encrypted != p.archive.encrypts { // what has rotted in it would be replaced without encryption
		return errors.New("the newest backup is from before the passphrase: make another first")
	}
	if err := p.open(ctx, manifest); err != nil {
		return fmt.Errorf("the backup %s doesn't restore: %w", manifest.ID, err)
	}
	// One original is read at a time, since nobody waits for this.
	for page, err := range library.Stored(p.saved.Primary(ctx), "") {
		if err != nil {
			return err
		}
		for i := range page {
			if !chosen(manifest, &page[i]) {
				continue
			}
			if err := p.checkOriginal(ctx, &page[i]); err != nil {
				return fmt.Errorf("check %s: %w", page[i].Keys().Original(), err)
			}
		}
	}
	return nil
}

func (p *proving) open(ctx context.Context, manifest Manifest) (err error) {
	if err := p.archive.fetchDatabase(ctx, manifest, p.folder.Path(savedName)); err != nil {
		return err
	}
	p.saved, err = db.OpenSQLite(p.folder.Path(savedName))
	if err != nil {
		return err
	}
	if err := p.saved.CheckIntegrity(ctx); err != nil {
		return err
	}
	if err := p.saved.Migrate(ctx, nil); err != nil {
		return err
	}
	media, _, err := library.CountStored(p.saved.Primary(ctx))
	if err != nil {
		return err
	}
	if media != manifest.Media {
		return fmt.Errorf("its database has %d media, and should have %d", media, manifest.Media)
	}
	contents := place{p.archive.Store, p.archive.backupKey(manifest.ID, contentsName)}
	return contents.unpack(ctx, manifest.Contents, func(lines io.Reader) error {
		_, err := io.Copy(io.Discard, lines)
		return err
	})
}

func (p *proving) checkOriginal(ctx context.Context, m *library.Medium) error {
	if err := p.source.pace(ctx, m); err != nil {
		return err
	}
	there := p.archive.original(m)
	rot := blob.Check(ctx, there.store, there.key, m.Content(), false)
	if rot != nil && !blob.IsLost(rot) {
		return rot
	}
	p.proof.Read++
	if rot == nil {
		return nil
	}
	originals := library.Originals{DB: p.source.DB, Store: p.source.Store, Roots: p.source.Roots}
	_, err := copyObject(ctx, originals.SourceOf(m), m.Keys().Original(), there, m.Content())
	switch {
	case err == nil:
		p.log.Warn("replaced an original that had rotted in the backup", "key", there.key)
		p.proof.Replaced++
		return there.readBack(ctx, m.Content())
	case library.IsOutOfReach(err) && errors.Is(rot, blob.ErrNotFound):
		return nil // no backup could read it in its folder, as each of them reports
	case library.IsOutOfReach(err):
		p.proof.Lost++
		return nil
	case blob.IsLost(err):
		return p.noteUnmendable(ctx, m, err)
	default:
		return err
	}
}

func (p *proving) noteUnmendable(ctx context.Context, m *library.Medium, lost error) error {
	current, err := library.Load(p.source.DB.Primary(ctx), []string{m.ID})
	if err != nil || len(current) == 0 || !library.IsLoss(current[0].State, lost) {
		return err
	}
	p.proof.Lost++
	return p.source.DB.Tx(ctx, func(tx *db.Tx) error { return library.RecordLoss(tx, m.Keys(), library.KindOfLoss(lost)) })
}
