package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"albumen/internal/account"
	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/config"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

const email = "user@example.com"

// installation has one user with count media.
type installation struct {
	dataDir     string
	count, size int

	caller   library.Caller
	mediaIDs []string
}

// with returns work that has the installation open only while it runs.
func (in *installation) with(ctx context.Context, work func(context.Context, *app.App) error) func() error {
	return func() error {
		settings, err := config.Load([]string{"ALBUMEN_DATA_DIR=" + in.dataDir})
		if err != nil {
			return err
		}
		a, err := app.Open(ctx, settings, slog.New(slog.DiscardHandler))
		if err != nil {
			return err
		}
		return errors.Join(work(ctx, a), a.Close())
	}
}

// fill makes a library that passes verify. Its files are noise: none of the commands decodes them.
func (in *installation) fill(ctx context.Context, a *app.App) error {
	count, size := in.count, in.size
	tokens, err := a.Accounts.SignUp(ctx, account.Registration{Email: email, Password: id.Secret()},
		account.Device{Address: netip.IPv6Loopback()})
	if err != nil {
		return err
	}
	who, err := a.Accounts.Authenticate(ctx, tokens.AccessToken)
	if err != nil {
		return err
	}
	in.caller = library.Caller{Seen: who.Seen}
	noise, original := rand.NewChaCha8([32]byte{}), make([]byte, size)
	for done := 0; done < count; done += library.MaxBatch {
		media := make([]library.Medium, min(library.MaxBatch, count-done))
		for i := range media {
			_, _ = noise.Read(original) // it never fails
			media[i] = photo(who.UserID, done+i, original)
			in.mediaIDs = append(in.mediaIDs, media[i].ID)
			keys := media[i].Keys()
			err := errors.Join(
				in.write(keys.Original(), original),
				in.write(keys.Preview(), original[:size/12+1]),
				in.write(keys.Tile(), original[:size/100+1]))
			if err != nil {
				return err
			}
		}
		err := a.DB.TxFor(ctx, who.UserID, func(tx *db.Tx) error {
			bytes := int64(len(media) * size)
			if _, err := a.Library.OpenStorage(tx, who.UserID); err != nil {
				return err
			}
			if _, err := quota.Reserve(tx, who.UserID, bytes); err != nil {
				return err
			}
			return errors.Join(quota.Settle(tx, who.UserID, bytes), library.Insert(tx, media))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func photo(userID string, n int, original []byte) library.Medium {
	taken := time.Date(2015, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(n) * time.Hour)
	return library.Medium{
		Summary: library.Summary{
			ID: id.New(), UserID: userID, Name: fmt.Sprintf("IMG_%04d.jpg", n), Kind: meta.Photo, State: library.Ready, MIME: "image/jpeg",
			Width: 4032, Height: 3024, Version: 1, TakenLocal: taken.UnixMicro(),
		},
		Size: int64(len(original)), SHA256: client.FileOf("", original).SHA256, UploadedAt: db.Now(),
		Make: "Apple", Model: "iPhone 15", Lat: new(37.5 + float64(n%50)/100), Lon: new(127 + float64(n%31)/100),
	}
}

func (in *installation) path(key string) string {
	return filepath.Join(in.dataDir, app.FilesFolder, key)
}

// write puts a file straight into the store's folder, because the store's syncing would take longer than the benchmark.
func (in *installation) write(key string, content []byte) error {
	path := in.path(key)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600))
}
