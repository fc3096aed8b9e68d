package chaos

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	mathrand "math/rand/v2"
	"net/http"
	"slices"
	"time"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

// expected is what must be true of one medium.
type expected struct {
	SHA256                      string
	Size                        int64
	Trashed, Favourite, InAlbum bool
}

// user repeats each action until the server acknowledges it, so the model is exact.
type user struct {
	*client.Client
	random *mathrand.Rand

	email, id, albumID string
	media              map[string]*expected
	order              []string // of the uploads: IDs are random, and choices must follow from the seed
	formerIDs          []string // of accounts that this user deleted
	link               link     // to the album
	revoked            []string // the tokens of the links that have ended
	actions            int
}

type link struct{ ID, Token string }

const mostMedia = 60

// insist repeats a request through outages. Again says that an earlier try may have taken effect.
func (u *user) insist(ctx context.Context, request func(again bool) error) error {
	for again := false; ; again = true {
		err := request(again)
		status := client.StatusOf(err)
		refusedForGood := status/100 == 4 && client.CodeOf(err) != ""
		if err == nil || refusedForGood || ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (u *user) post(ctx context.Context, path string, body any) error {
	return u.insist(ctx, func(bool) error { return u.Do(ctx, http.MethodPost, path, body, nil) })
}

func (u *user) signUp(ctx context.Context) error {
	u.email, u.media, u.order = id.New()+"@example.com", map[string]*expected{}, nil
	u.Renew = func(ctx context.Context, _ client.Session) (client.Session, error) {
		fresh := client.New(u.BaseURL())
		err := fresh.LogIn(ctx, u.email, apptest.Password)
		return fresh.Session(), err
	}
	return u.insist(ctx, func(again bool) error {
		err := u.SignUp(ctx, u.email, apptest.Password, "Test")
		if again && client.CodeOf(err) == "email_taken" {
			err = u.LogIn(ctx, u.email, apptest.Password)
		}
		if err != nil {
			return err
		}
		me, err := u.Me(ctx)
		if err != nil {
			return err
		}
		album, err := u.CreateAlbum(ctx, client.NewAlbum{Title: "Album"})
		u.id, u.albumID = me.ID, album.ID
		return err
	})
}

func (u *user) act(ctx context.Context) error {
	u.actions++
	dice := u.random.IntN(100)
	switch {
	case len(u.media) == 0, dice < 40 && len(u.media) < mostMedia:
		return u.upload(ctx)
	case dice < 43:
		return u.abandonUpload(ctx)
	case dice < 44:
		return u.deleteAccount(ctx)
	case dice < 46:
		return u.replaceAlbum(ctx)
	case dice < 52:
		maps.DeleteFunc(u.media, func(_ string, m *expected) bool { return m.Trashed })
		u.order = slices.DeleteFunc(u.order, func(mediaID string) bool { return u.media[mediaID] == nil })
		return u.insist(ctx, func(bool) error { return u.EmptyTrash(ctx) })
	case dice < 56:
		return u.replaceLink(ctx)
	case dice < 62:
		return u.insist(ctx, func(bool) error { return u.seesOwnChanges(ctx) })
	}
	mediaID := u.order[u.random.IntN(len(u.order))]
	m, selection := u.media[mediaID], apptest.JSON{"ids": []string{mediaID}}
	switch {
	case dice < 75:
		m.Trashed = true
		return u.post(ctx, "/media/trash", selection)
	case dice < 82:
		m.Trashed = false
		return u.post(ctx, "/media/restore", selection)
	case dice < 91:
		m.Favourite = !m.Favourite
		selection["favourite"] = m.Favourite
		return u.post(ctx, "/media/edit", selection)
	default:
		m.InAlbum = true
		return u.post(ctx, "/albums/"+u.albumID+"/media", selection)
	}
}

func (u *user) file() []byte {
	padding := make([]byte, u.random.IntN(100_000))
	if u.random.IntN(150) == 0 {
		padding = make([]byte, blob.PartSize)
	}
	rand.Read(padding)
	return append(apptest.Noise(), padding...)
}

func (u *user) upload(ctx context.Context) error {
	data := u.file()
	return u.insist(ctx, func(bool) error {
		mediaID, err := u.Upload(ctx, "a.png", data, "")
		if err == nil {
			u.media[mediaID], u.order = &expected{SHA256: client.FileOf("", data).SHA256, Size: int64(len(data))}, append(u.order, mediaID)
		}
		return err
	})
}

// abandonUpload tries once and never completes, so whatever happens must leave no trace.
func (u *user) abandonUpload(ctx context.Context) error {
	data := u.file()
	if items, err := u.Reserve(ctx, u.albumID, client.FileOf("abandoned.png", data)); err == nil && len(items[0].Parts) > 0 {
		_ = u.PutPart(ctx, items[0].Parts[0], bytes.NewReader(data))
	}
	return nil
}

func (u *user) deleteAccount(ctx context.Context) error {
	err := u.insist(ctx, func(again bool) error {
		err := u.Do(ctx, http.MethodPost, "/me/delete", apptest.JSON{"password": apptest.Password}, nil)
		if again && client.StatusOf(err) == http.StatusUnauthorized {
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	u.formerIDs = append(u.formerIDs, u.id)
	u.endLink()
	return u.signUp(ctx)
}

func (u *user) endLink() {
	if u.link.ID != "" {
		u.link, u.revoked = link{}, append(u.revoked, u.link.Token)
	}
}

func (u *user) replaceLink(ctx context.Context) error {
	links := "/albums/" + u.albumID + "/links"
	return u.insist(ctx, func(again bool) error {
		if u.link.ID != "" {
			err := u.Do(ctx, http.MethodDelete, links+"/"+u.link.ID, nil, nil)
			if err != nil && (!again || client.CodeOf(err) != "not_found") {
				return err
			}
			u.endLink()
		}
		return u.Do(ctx, http.MethodPost, links, apptest.JSON{}, &u.link)
	})
}

func (u *user) replaceAlbum(ctx context.Context) error {
	u.endLink()
	for _, m := range u.media {
		m.InAlbum = false
	}
	return u.insist(ctx, func(again bool) error {
		err := u.Do(ctx, http.MethodDelete, "/albums/"+u.albumID, nil, nil)
		if err != nil && (!again || client.CodeOf(err) != "not_found") {
			return err
		}
		album, err := u.CreateAlbum(ctx, client.NewAlbum{Title: "Album"})
		if err == nil {
			u.albumID = album.ID
		}
		return err
	})
}

var errStale = &client.Error{Status: http.StatusConflict, Code: "stale", Detail: "the library doesn't show the user's own changes"}

func (u *user) seesOwnChanges(ctx context.Context) error {
	listed, err := client.List[client.Medium](ctx, u.Client, "/media")
	if err != nil {
		return err
	}
	want := slices.DeleteFunc(slices.Clone(u.order), func(mediaID string) bool { return u.media[mediaID].Trashed })
	missing := slices.ContainsFunc(want, func(mediaID string) bool {
		return !slices.ContainsFunc(listed, func(m client.Medium) bool { return m.ID == mediaID })
	})
	if missing || len(listed) != len(want) {
		return errors.Join(errStale, fmt.Errorf("listed %d, not %d", len(listed), len(want)))
	}
	return nil
}
