package nightly

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// Place is where backups go, with all that opens it. A bucket without keys is reached as the settings say.
type Place struct {
	Name                                   string // a folder, or s3://bucket/prefix
	Endpoint, Region, AccessKey, SecretKey string
	Passphrase                             string
}

// IsBucket tells a bucket from a folder.
func (p Place) IsBucket() bool { return strings.HasPrefix(p.Name, "s3://") }

// digest is the same however the place was written.
func (p Place) digest() string {
	if p.IsBucket() {
		return id.Digest(strings.TrimRight(p.Name, "/"))
	}
	path, _ := filepath.Abs(p.Name) // without a working folder, nothing is backed up there either
	return id.Digest(path)
}

var (
	errSecretsLost = fault.New(fault.Conflict, "backup_secrets_lost",
		"The server's keys have changed since the backups' passphrase or keys were saved. Enter them again on the admin page.")
	errPaused = fault.New(fault.Conflict, "backup_paused",
		"An older database was put back, so backups wait until an admin saves their place again.")
	errNoPlace = fault.New(fault.Conflict, "no_backup_place", "Choose a place for backups first.")
)

// plan is the row of what admins chose. Its secrets are sealed.
type plan struct {
	place, endpoint, region           string
	bucketKeys, passphrase, notifyURL string

	rewind, chosenRewind, checkedRewind int64
	checkEndedAt                        int64

	requestedAt      int64
	startOver        bool
	mendedAt, mended int64
}

func readPlan(conn db.Conn) (p plan, err error) {
	err = conn.Row(`SELECT place, endpoint, region, bucket_keys, passphrase, notify_url, rewound_at, chosen_rewind, checked_rewind,
		check_ended_at, requested_at, start_over, mended_at, mended FROM backup_plan, installation`).
		Scan(&p.place, &p.endpoint, &p.region, &p.bucketKeys, &p.passphrase, &p.notifyURL, &p.rewind, &p.chosenRewind, &p.checkedRewind,
			&p.checkEndedAt, &p.requestedAt, &p.startOver, &p.mendedAt, &p.mended)
	if err != nil {
		return p, fmt.Errorf("read the plan of backups: %w", err)
	}
	return p, nil
}

func (n *Nightly) placeName(p plan) string { return cmp.Or(n.Config.BackupTo, p.place) }

// scheduled returns the place of the nightly backups, or the fault that keeps them from running.
func (n *Nightly) scheduled(p plan) (Place, error) {
	name := n.placeName(p)
	if name == "" {
		return Place{}, errNoPlace
	}
	// An older database may name a place or a passphrase that was given up since, such as a former admin's.
	// It may also be a trial restore on a second machine, which must leave the real backups alone.
	fromPage := n.Config.BackupTo == "" || (n.Config.BackupPassphrase == "" && p.passphrase != "")
	if fromPage && p.chosenRewind != p.rewind {
		return Place{}, errPaused
	}
	return n.unlock(p, name)
}

// Lookup adds to the name of any place the secrets from the admin page that apply to it.
func (n *Nightly) Lookup(ctx context.Context, name string) (Place, error) {
	p, err := readPlan(n.DB.Primary(ctx))
	if err != nil {
		return Place{}, err
	}
	return n.unlock(p, name)
}

// unlock fails if a secret can't be unsealed. Going on without the passphrase would write a clear backup.
func (n *Nightly) unlock(p plan, name string) (Place, error) {
	place := Place{Name: name, Passphrase: n.Config.BackupPassphrase}
	var passphraseErr, keysErr error
	if place.Passphrase == "" {
		place.Passphrase, _, passphraseErr = n.Keys.Unseal(p.passphrase)
	}
	if p.bucketKeys != "" && !n.bucketIsFixed() && place.digest() == (Place{Name: p.place}).digest() {
		var keys string
		keys, _, keysErr = n.Keys.Unseal(p.bucketKeys)
		place.AccessKey, place.SecretKey, _ = strings.Cut(keys, "\n")
		place.Endpoint, place.Region = p.endpoint, p.region
	}
	if errors.Join(passphraseErr, keysErr) != nil {
		return Place{}, errSecretsLost
	}
	return place, nil
}

// bucketIsFixed reports whether the settings say how the backups' bucket is reached.
func (n *Nightly) bucketIsFixed() bool {
	c := n.Config
	return cmp.Or(c.BackupS3Endpoint, c.BackupS3Region, c.BackupS3AccessKey, c.BackupS3SecretKey) != ""
}

// notifyURL is empty if there is none, or if it can't be unsealed.
func (n *Nightly) notifyURL(p plan) string {
	chosen, _, _ := n.Keys.Unseal(p.notifyURL)
	return cmp.Or(string(n.Config.NotifyURL), chosen)
}

// reseal carries the secrets over to a new first key, so that they outlast the rotation of the keys.
func (n *Nightly) reseal(ctx context.Context) error {
	p, err := readPlan(n.DB.Primary(ctx))
	if err != nil {
		return err
	}
	for column, sealed := range map[string]string{"bucket_keys": p.bucketKeys, "passphrase": p.passphrase, "notify_url": p.notifyURL} {
		secret, stale, _ := n.Keys.Unseal(sealed) // one that is lost isn't stale
		if !stale {
			continue
		}
		if _, err := n.DB.Exec(ctx, "UPDATE backup_plan SET "+column+" = ? WHERE "+column+" = ?", n.Keys.Seal(secret), sealed); err != nil {
			return err
		}
	}
	return nil
}
