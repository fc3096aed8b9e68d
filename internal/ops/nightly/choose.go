package nightly

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"albumen/internal/account"
	"albumen/internal/config"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/mount"
	"albumen/internal/store/db"
)

const shortestPassphrase = 12

var (
	errFixed    = fault.New(fault.Conflict, "fixed_by_settings", "The server's settings decide that, so it can't be changed here.")
	errBadPlace = fault.New(fault.Invalid, "invalid_backup_place",
		"Give a folder's whole path, such as /mnt/backup/albumen, or s3://bucket/prefix.")
	errBadBucket = fault.New(fault.Invalid, "invalid_backup_bucket",
		"A bucket needs both of its keys, and an endpoint must look like https://s3.example.com.")
	errInRoots = fault.New(fault.Invalid, "backup_in_folder_roots",
		"That is among the folders that can be connected to a library. Choose one outside ALBUMEN_FOLDER_ROOTS.")
	errShortPassphrase = fault.New(fault.Invalid, "short_passphrase",
		"A passphrase needs %d or more characters, and no space at either end.", shortestPassphrase)
)

// BackupChoice is what an admin chooses for the nightly backups. What the settings decide is left out.
type BackupChoice struct {
	Place      string  `json:"place,omitempty" maxLength:"1024" doc:"A folder, or s3://bucket/prefix. Without it, nightly backups stop"`
	Endpoint   string  `json:"endpoint,omitempty" maxLength:"255" doc:"Of the bucket; without it, AWS"`
	Region     string  `json:"region,omitempty" maxLength:"64"`
	AccessKey  string  `json:"accessKey,omitempty" maxLength:"256" doc:"Without the keys, the saved ones stay, for the same bucket"`
	SecretKey  string  `json:"secretKey,omitempty" maxLength:"512"`
	Passphrase *string `json:"passphrase,omitempty" maxLength:"1024" doc:"Without it, the saved one stays. An empty one ends encryption"`
	StartOver  bool    `json:"startOver,omitempty" doc:"Accept a place that has lost the backups that it had"`
}

// Choose tries a place, saves it, and has a backup made there. Whoever can do this gets everyone's photos.
func (n *Nightly) Choose(ctx context.Context, admin account.Principal, choice BackupChoice) error {
	if err := admin.RequireConfirmed(); err != nil {
		return err
	}
	p, err := readPlan(n.DB.Primary(ctx))
	if err != nil {
		return err
	}
	p, err = n.apply(p, choice)
	if err != nil {
		return err
	}
	var requestedAt int64
	if name := n.placeName(p); name != "" {
		requestedAt = db.Now()
		if err := n.try(ctx, p, name, choice.StartOver); err != nil {
			return err
		}
	}
	err = n.Accounts.Gravely(ctx, admin, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE backup_plan SET place = ?, endpoint = ?, region = ?, bucket_keys = ?, passphrase = ?,
			chosen_rewind = ?, requested_at = ?, start_over = ?`,
			p.place, p.endpoint, p.region, p.bucketKeys, p.passphrase, p.rewind, requestedAt, choice.StartOver)
	})
	if err != nil {
		return err
	}
	n.Log.Info("an admin chose the place of backups", "admin", admin.UserID, "place", n.placeName(p), "endpoint", p.endpoint)
	n.hurry()
	return nil
}

// apply returns the plan as a choice changes it.
func (n *Nightly) apply(was plan, choice BackupChoice) (plan, error) {
	p := was
	if choice.Passphrase != nil {
		if err := n.checkPassphrase(*choice.Passphrase); err != nil {
			return p, err
		}
		p.passphrase = n.Keys.Seal(*choice.Passphrase)
	}
	place := Place{Name: strings.TrimSpace(choice.Place)}
	p.place, p.endpoint, p.region, p.bucketKeys = place.Name, "", "", ""
	switch {
	case place.Name == "":
		return p, nil
	case n.Config.BackupTo != "":
		return p, errFixed
	case !place.IsBucket():
		return p, n.checkFolder(place.Name)
	}

	p.endpoint, p.region = strings.TrimRight(strings.TrimSpace(choice.Endpoint), "/"), strings.TrimSpace(choice.Region)
	accessKey, secretKey := strings.TrimSpace(choice.AccessKey), strings.TrimSpace(choice.SecretKey)
	noAccess := p.endpoint+p.region+accessKey+secretKey == ""
	switch {
	case n.bucketIsFixed() && noAccess:
	case n.bucketIsFixed():
		return p, errFixed
	case config.Origin(p.endpoint) != p.endpoint:
		return p, errBadBucket
	case accessKey != "" && secretKey != "":
		p.bucketKeys = n.Keys.Seal(accessKey + "\n" + secretKey)
	case accessKey+secretKey == "" && was.bucketKeys != "" && p.place == was.place && p.endpoint == was.endpoint:
		p.bucketKeys = was.bucketKeys
	case noAccess && n.Config.S3Bucket != "":
		// It is another bucket in the installation's own store.
	default:
		// Without keys of its own, the machine's credentials would sign requests to a server of the admin's choosing.
		return p, errBadBucket
	}
	return p, nil
}

func (n *Nightly) checkPassphrase(passphrase string) error {
	if n.Config.BackupPassphrase != "" {
		return errFixed
	}
	// A restore may read it from a file, which drops the spaces around it.
	if passphrase != "" && (utf8.RuneCountInString(passphrase) < shortestPassphrase || passphrase != strings.TrimSpace(passphrase)) {
		return errShortPassphrase
	}
	return nil
}

// checkFolder keeps backups out of the roots, where a scan would put everyone's photos into one person's library.
func (n *Nightly) checkFolder(path string) error {
	if !filepath.IsAbs(path) {
		return errBadPlace
	}
	for _, root := range n.Config.Roots() {
		resolved, err := filepath.EvalSymlinks(root)
		if err == nil && mount.Under(resolved, path) {
			return errInRoots
		}
	}
	if n.Config.Roots().Cover(filepath.Clean(path)) {
		return errInRoots
	}
	return nil
}

// try fails with the fault that a backup to the place would meet.
func (n *Nightly) try(ctx context.Context, p plan, name string, startOver bool) error {
	place, err := n.unlock(p, name)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 25*time.Second)
	defer cancel()
	archive, err := n.Places.Open(ctx, place)
	if err == nil {
		archive.StartOver = startOver
		err = n.Installation.Admit(ctx, archive)
	}
	if err != nil {
		return explain(err)
	}
	return nil
}

// Request has a backup made now. Starting over may write to the disk underneath a mount point, so it is as grave as a new place.
func (n *Nightly) Request(ctx context.Context, admin account.Principal, startOver bool) error {
	p, err := readPlan(n.DB.Primary(ctx))
	if err != nil {
		return err
	}
	_, err = n.scheduled(p)
	if startOver {
		err = errors.Join(err, admin.RequireConfirmed())
	}
	if err != nil {
		return err
	}
	if _, err := n.DB.Exec(ctx, "UPDATE backup_plan SET requested_at = ?, start_over = ?", db.Now(), startOver); err != nil {
		return err
	}
	n.hurry()
	return nil
}

// hurry spares this instance the wait for its next look.
func (n *Nightly) hurry() {
	select {
	case n.wake <- struct{}{}:
	default:
	}
}
