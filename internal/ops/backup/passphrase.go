package backup

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"filippo.io/age"

	"albumen/internal/store/blob"
	"albumen/internal/store/blob/encrypted"
)

// A passphrase encrypts only the archive's key, which encrypts all else. So the slow derivation is done once, not for each file.

// Nothing can be read without the key, so it is kept twice.
var keyNames = []string{"key.age", "key-spare.age"}

// keyWorkFactor is OWASP's least for scrypt. It takes 128 MB, which a small machine can spare.
const keyWorkFactor = 17

// ErrPassphrase means that an archive is encrypted, and that its passphrase is missing or wrong.
var ErrPassphrase = errors.New("the backups in that place are encrypted")

var (
	errNoPassphrase    = fmt.Errorf("%w: set ALBUMEN_BACKUP_PASSPHRASE", ErrPassphrase)
	errWrongPassphrase = fmt.Errorf("%w, and this passphrase doesn't open them", ErrPassphrase)
)

// archiveKey is the key of an encrypted archive.
type archiveKey struct {
	identity *age.X25519Identity
	store    blob.Store // the archive's, without encryption
	file     []byte     // the identity, under the passphrase
	isNew    bool       // the archive had none when it was opened
}

// WithPassphrase returns an archive that encrypts its new backups, and reads those with and without encryption.
// With an empty passphrase it is the same archive, which refuses to follow an encrypted backup with another.
func (a Archive) WithPassphrase(ctx context.Context, passphrase string) (Archive, error) {
	if passphrase == "" {
		return a, nil
	}
	key, err := a.openKey(ctx, passphrase)
	if err != nil {
		return a, err
	}
	a.key, a.encrypts = key, true
	a.Store, err = encrypted.New(a.Store, key.identity)
	return a, err
}

func (a Archive) openKey(ctx context.Context, passphrase string) (*archiveKey, error) {
	files, err := a.keyFiles(ctx, a.Store)
	if err != nil {
		return nil, err
	}
	var failure error
	for _, file := range slices.CompactFunc(files, bytes.Equal) {
		if file == nil {
			continue
		}
		identity, err := unlock(file, passphrase)
		if err == nil {
			return &archiveKey{identity: identity, store: a.Store, file: file}, nil
		}
		if !errors.Is(failure, ErrPassphrase) {
			failure = err
		}
	}
	if failure != nil {
		return nil, failure
	}
	for object, err := range a.Store.List(ctx, a.Prefix+backupsPrefix) {
		if err != nil {
			return nil, fmt.Errorf("list the backups: %w", err)
		}
		if strings.HasSuffix(object.Key, manifestName+encrypted.Suffix) {
			return nil, fmt.Errorf("%s has encrypted backups, but its %s is gone: put it back, or choose another place",
				a.Name, keyNames[0])
		}
	}
	return newKey(a.Store, passphrase)
}

// keyFiles reads each copy of the key. One that is lost is nil.
func (a Archive) keyFiles(ctx context.Context, store blob.Store) ([][]byte, error) {
	const largest = 64 << 10
	files := make([][]byte, len(keyNames))
	for i, name := range keyNames {
		object, err := blob.OpenChecked(ctx, store, a.Prefix+name, blob.Content{})
		if err == nil {
			files[i], err = io.ReadAll(io.LimitReader(object, largest))
			err = errors.Join(err, object.Close())
		}
		if err != nil && !blob.IsLost(err) {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
	}
	return files, nil
}

func unlock(file []byte, passphrase string) (*age.X25519Identity, error) {
	opener, err := age.NewScryptIdentity(passphrase)
	if err != nil {
		return nil, err
	}
	var text []byte
	plain, err := age.Decrypt(bytes.NewReader(file), opener)
	if err == nil {
		text, err = io.ReadAll(plain)
	}
	if _, isWrong := errors.AsType[*age.NoIdentityMatchError](err); isWrong {
		return nil, errWrongPassphrase
	}
	if err != nil {
		return nil, fmt.Errorf("the backups' %s is damaged: %w", keyNames[0], err)
	}
	return age.ParseX25519Identity(strings.TrimSpace(string(text)))
}

func newKey(store blob.Store, passphrase string) (*archiveKey, error) {
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		return nil, fmt.Errorf("make a key for the backups: %w", err)
	}
	locker, err := age.NewScryptRecipient(passphrase)
	if err != nil {
		return nil, err
	}
	locker.SetWorkFactor(keyWorkFactor)
	locked, err := age.EncryptReader(strings.NewReader(identity.String()+"\n"), locker)
	if err != nil {
		return nil, fmt.Errorf("encrypt the backups' key: %w", err)
	}
	file, err := io.ReadAll(locked)
	return &archiveKey{identity: identity, store: store, file: file, isNew: true}, err
}

// keepKey writes the copies of the key that are missing or damaged. No other backup may be running.
func (a Archive) keepKey(ctx context.Context) error {
	if a.key == nil {
		return nil
	}
	files, err := a.keyFiles(ctx, a.key.store)
	if err != nil {
		return err
	}
	isOurs := func(file []byte) bool { return bytes.Equal(file, a.key.file) }
	isOther := func(file []byte) bool { return file != nil && !isOurs(file) }
	if slices.ContainsFunc(files, isOther) && (a.key.isNew || !slices.ContainsFunc(files, isOurs)) {
		return errors.New("that place has got another key meanwhile: try again")
	}
	for i, name := range keyNames {
		if isOurs(files[i]) {
			continue
		}
		if err := a.key.store.Put(ctx, a.Prefix+name, bytes.NewReader(a.key.file), int64(len(a.key.file))); err != nil {
			return fmt.Errorf("write %s: %w", name, err)
		}
	}
	files, err = a.keyFiles(ctx, a.key.store)
	if err == nil && !isOurs(files[0]) {
		return fmt.Errorf("the place didn't keep what was written to %s", keyNames[0])
	}
	return err
}

// conceal turns an object's name, which holds IDs and may hold a hash, into one that says nothing.
func (k *archiveKey) conceal(name string) string {
	digest := hmac.New(sha256.New, []byte(k.identity.String()))
	digest.Write([]byte(name))
	concealed := hex.EncodeToString(digest.Sum(nil)[:20])
	return concealed[:2] + "/" + concealed[2:] + encrypted.Suffix
}
