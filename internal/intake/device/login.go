package device

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/throttle"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// Wrong passwords are counted for each name at each address, so one phone with an old password shuts out no other.
const (
	failuresAtOnce  = 10
	failureInterval = 30 * time.Second
)

var (
	// ErrWrongLogin refuses a device's name and password.
	ErrWrongLogin = fault.New(fault.Unauthorized, "wrong_device_login",
		"Log in with a device's user name and password. You get them in Albumen, under Settings, Back up a phone.")
	errNotGranted = fault.New(fault.NotFound, "not_granted", "Nobody has let this app in yet.")
)

// Login is what an app needs to log in.
type Login struct {
	ID       string `json:"id" doc:"The device's"`
	Username string `json:"username"`
	Password string `json:"password" doc:"Shown only this once"`
}

// Create makes a device with an empty folder.
func (d *Devices) Create(ctx context.Context, who account.Principal, settings Settings) (Login, error) {
	login := Login{ID: id.New()}
	login.Username = usernameOf(login.ID)
	// It can read nothing of the library, so making it is no grave change.
	err := d.accounts.WhileSignedIn(ctx, who, func(tx *db.Tx) error {
		tokenID, password, err := account.IssueDevicePassword(tx, who.UserID)
		if err != nil {
			return err
		}
		login.Password = password
		return insertDevice(tx, who, login.ID, tokenID, settings)
	})
	return login, err
}

func insertDevice(tx *db.Tx, who account.Principal, deviceID, tokenID string, settings Settings) error {
	name := strings.TrimSpace(settings.Name)
	if err := account.CheckName(name); err != nil {
		return err
	}
	if err := checkAlbum(tx.Conn, library.CallerOf(who), settings.AlbumID); err != nil {
		return err
	}
	count, err := db.Value[int](tx.Conn, "SELECT COUNT(*) FROM devices WHERE user_id = ? AND removed_at IS NULL", who.UserID)
	if err != nil {
		return fmt.Errorf("count the devices: %w", err)
	}
	if count >= maxDevices {
		return fault.New(fault.Conflict, "too_many_devices", "An account can have %d devices. Remove one first.", maxDevices)
	}
	return tx.Exec("INSERT INTO devices (id, user_id, token_id, name, album_id, created_at, version) VALUES (?, ?, ?, ?, ?, ?, ?)",
		deviceID, who.UserID, tokenID, name, settings.AlbumID, db.Now(), id.New())
}

// RenewPassword replaces a device's password. Its folder stays, so its app sends nothing again.
func (d *Devices) RenewPassword(ctx context.Context, who account.Principal, deviceID string) (Login, error) {
	var login Login
	// The new password can read what the device has sent.
	err := d.accounts.Gravely(ctx, who, func(tx *db.Tx) error {
		tokenID, err := tokenOf(tx.Conn, who.UserID, deviceID)
		if err != nil {
			return err
		}
		if _, err := account.EndDeviceSecret(tx, tokenID); err != nil {
			return err
		}
		login, err = givePassword(tx, who.UserID, deviceID)
		return err
	})
	return login, err
}

func givePassword(tx *db.Tx, userID, deviceID string) (Login, error) {
	tokenID, password, err := account.IssueDevicePassword(tx, userID)
	if err != nil {
		return Login{}, err
	}
	login := Login{ID: deviceID, Username: usernameOf(deviceID), Password: password}
	return login, tx.Exec("UPDATE devices SET token_id = ? WHERE id = ?", tokenID, deviceID)
}

// BeginLogin is for an app that logs in through the browser. The app keeps the secret, and the browser gets the code.
// Nothing is stored until a user grants that code.
func BeginLogin() (secret, code string) {
	secret = id.Secret()
	return secret, id.Digest(secret)
}

// GrantLogin makes a device for the app that began the login with this code.
func (d *Devices) GrantLogin(ctx context.Context, who account.Principal, code string, settings Settings) error {
	return d.accounts.WhileSignedIn(ctx, who, func(tx *db.Tx) error {
		tokenID, err := account.GrantDeviceLogin(tx, who.UserID, code)
		if err != nil {
			return err
		}
		return insertDevice(tx, who, id.New(), tokenID, settings)
	})
}

// FinishLogin gives the app its password, once, if its login was granted.
func (d *Devices) FinishLogin(ctx context.Context, secret string) (Login, error) {
	who, err := d.accounts.ByDeviceLogin(ctx, secret)
	if errors.Is(err, account.ErrSignedOut) {
		return Login{}, errNotGranted
	}
	if err != nil {
		return Login{}, err
	}
	var login Login
	err = d.db.TxFor(ctx, who.UserID, func(tx *db.Tx) error {
		unused, err := account.EndDeviceSecret(tx, who.TokenID)
		if err != nil {
			return err
		}
		if !unused {
			return errNotGranted
		}
		deviceID, err := db.Value[string](tx.Conn, "SELECT id FROM devices WHERE token_id = ?", who.TokenID)
		if err != nil {
			return fmt.Errorf("find the device that was granted: %w", err)
		}
		login, err = givePassword(tx, who.UserID, deviceID)
		return err
	})
	return login, err
}

// Open returns the folder of the device with this login.
func (d *Devices) Open(ctx context.Context, username, password string, from netip.Addr) (*Folder, error) {
	username = strings.ToLower(strings.TrimSpace(username))
	guesser := throttle.Network(from) + " " + id.Digest(username)
	if err := d.failures.Check(guesser); err != nil {
		return nil, err
	}
	folder, err := d.folderOf(ctx, password)
	wrong := errors.Is(err, account.ErrSignedOut) || db.IsNoRows(err) || (err == nil && folder.Username != username)
	if wrong {
		_ = d.failures.Take(guesser) // this attempt was allowed above
		return nil, ErrWrongLogin
	}
	if err != nil {
		return nil, fmt.Errorf("check a device's login: %w", err)
	}
	return folder, nil
}

func (d *Devices) folderOf(ctx context.Context, password string) (*Folder, error) {
	who, err := d.accounts.ByDevicePassword(ctx, password)
	if err != nil {
		return nil, err
	}
	f := &Folder{devices: d, tokenID: who.TokenID}
	err = d.db.Primary(ctx).Row("SELECT id, name, album_id, version, created_at FROM devices WHERE token_id = ?", who.TokenID).
		Scan(&f.DeviceID, &f.Name, &f.albumID, &f.Version, db.AsTime(&f.createdAt))
	if err != nil {
		return nil, err
	}
	f.Username = usernameOf(f.DeviceID)
	f.caller = library.Caller{Seen: who.Seen, Uploader: f.DeviceID}
	return f, nil
}

// LogOut revokes the password that opened the folder. The device and its folder stay, for a new password.
func (f *Folder) LogOut(ctx context.Context) error {
	return f.devices.db.TxFor(ctx, f.caller.UserID, func(tx *db.Tx) error {
		_, err := account.EndDeviceSecret(tx, f.tokenID)
		return err
	})
}
