package share

import (
	"cmp"
	"context"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/throttle"
	"albumen/internal/library"
)

// passLifetime is how long a visitor goes without giving the password again.
const passLifetime = 7 * 24 * time.Hour

var errLocked = fault.New(fault.Unauthorized, "password_required",
	"This link has a password. Unlock it, and send the pass as a bearer token.")

// Visit is a link in the hands of someone who may use it.
type Visit struct {
	Link
	Caller library.Caller
}

// Pass shows that its holder gave a link's password.
type Pass struct {
	Pass      string `json:"pass" doc:"Send it as a bearer token to the link's other operations"`
	ExpiresIn int    `json:"expiresIn" doc:"Seconds"`
}

// liveLink finds a link that still works.
func (s *Shares) liveLink(ctx context.Context, column, value string) (_ Link, err error) {
	defer fault.While(&err, "opening a link")
	conn := s.db.Primary(ctx)
	link, err := s.readLink(conn, "l."+column+" = ?", value)
	if err == nil {
		err = library.Require(conn, link.visit("").Caller, library.Viewer, library.AnAlbum, link.albumID)
	}
	if fault.Is(err, fault.NotFound) {
		err = errNoLink
	}
	return link, err
}

func (l Link) visit(guest string) Visit {
	return Visit{Link: l, Caller: library.Caller{Link: &library.Link{
		ID: l.ID, AlbumID: l.albumID, OwnerID: l.ownerID, Downloads: l.AllowDownloads, Positions: l.ShowPositions,
		Inside: l.IncludeInside, PasswordHash: l.passwordHash, Guest: guest,
	}}}
}

// Visit opens a link. GuestKey is any secret by which a visitor finds their unfinished uploads again.
func (s *Shares) Visit(ctx context.Context, token, pass, guestKey string) (Visit, error) {
	link, err := s.liveLink(ctx, "token", token)
	if err != nil {
		return Visit{}, err
	}
	expires, signature, _ := strings.Cut(pass, ".")
	if link.HasPassword && (isPast(expires) || !s.passKeys.Verify(link.message(expires), signature)) {
		return Visit{}, errLocked
	}
	if guestKey != "" {
		guestKey = id.Digest(guestKey)
	}
	return link.visit(guestKey), nil
}

// Resume opens a link by its ID, with its present settings. It asks for no password,
// so the caller must check a signature or a token that was given out under the link's present one.
func (s *Shares) Resume(ctx context.Context, linkID string) (Visit, error) {
	link, err := s.liveLink(ctx, "id", linkID)
	if err != nil {
		return Visit{}, err
	}
	return link.visit(""), nil
}

// message is what gets signed for a link's visitors. It holds the password's hash, so a new password voids it.
func (l Link) message(parts ...string) string {
	return strings.Join(append([]string{l.ID, l.passwordHash}, parts...), "\n")
}

func unix(t time.Time) string { return strconv.FormatInt(t.Unix(), 10) }

func isPast(unixTime string) bool {
	seconds, _ := strconv.ParseInt(unixTime, 10, 64) // what isn't a number reads as 0, which is in the past
	return seconds <= time.Now().Unix()
}

// Unlock trades a link's password for a pass.
func (s *Shares) Unlock(ctx context.Context, token, given string, from netip.Addr) (_ Pass, err error) {
	defer fault.While(&err, "unlocking a link")
	link, err := s.liveLink(ctx, "token", token)
	if err != nil {
		return Pass{}, err
	}
	if link.HasPassword {
		if err := s.checkPassword(ctx, link, given, throttle.Network(from)); err != nil {
			return Pass{}, err
		}
	}
	return s.NewPass(link.visit("")), nil
}

// NewPass gives a pass to a visitor who has been let in. A photo frame renews its own, and so never needs the password again.
func (s *Shares) NewPass(v Visit) Pass {
	expires := unix(time.Now().Add(passLifetime))
	return Pass{Pass: expires + "." + s.passKeys.Sign(v.message(expires)), ExpiresIn: int(passLifetime.Seconds())}
}

func (s *Shares) checkPassword(ctx context.Context, link Link, given, network string) error {
	// In this order, a network that is over its limit uses up nobody else's attempts.
	limits := []struct {
		*throttle.Limit
		key string
	}{{s.guessesByNetwork, network}, {s.guessesByBoth, network + link.ID}, {s.guessesByLink, link.ID}}
	for _, limit := range limits {
		if err := limit.Take(limit.key); err != nil {
			return err
		}
	}
	right, err := link.opensWith(ctx, given)
	if err != nil {
		return err
	}
	if !right {
		return fault.New(fault.Unauthorized, "wrong_link_password", "That isn't this link's password.")
	}
	for _, limit := range limits {
		limit.Forgive(limit.key)
	}
	return nil
}

// CountReserving counts a guest's request for upload URLs, or says how long to wait.
func (s *Shares) CountReserving(v Visit, from netip.Addr) error {
	return s.reservations.Take(throttle.Network(from) + v.ID)
}

// CountCancelling is the same for giving a reservation back. All of a link's guests count together.
func (s *Shares) CountCancelling(v Visit) error { return s.cancellations.Take(v.ID) }

// Album reads the album of a visit, summed up with the albums inside it that the link includes.
func (s *Shares) Album(ctx context.Context, v Visit) (library.Branch, error) {
	tree, err := s.library.Tree(ctx, v.Caller, v.albumID)
	if err != nil {
		return library.Branch{}, err
	}
	return tree[0], nil
}

// UploadBytesLeft is what guests may still upload under the cap of a visit's link.
func (s *Shares) UploadBytesLeft(ctx context.Context, v Visit) (int64, error) {
	if v.UploadCapBytes == 0 {
		return 0, nil
	}
	err := v.countUploads(s.db.Primary(ctx))
	return max(0, v.UploadCapBytes-v.UploadedBytes), err
}

// Months counts an album of a visit by month. Without an ID it is the link's own.
func (s *Shares) Months(ctx context.Context, v Visit, albumID string) ([]library.MonthCount, error) {
	return s.library.Months(ctx, v.Caller, library.List{AlbumID: cmp.Or(albumID, v.albumID)})
}

// Media reads a page of an album of a visit, each medium in full.
func (s *Shares) Media(
	ctx context.Context, v Visit, albumID string, paging library.Paging, jump library.Jump,
) (library.Page[library.Full], error) {
	page, err := s.library.Media(ctx, v.Caller, library.List{AlbumID: cmp.Or(albumID, v.albumID)}, paging, jump)
	if err != nil {
		return library.Page[library.Full]{}, err
	}
	ids := make([]string, len(page.Items))
	for i, item := range page.Items {
		ids[i] = item.ID
	}
	items, err := s.library.LookUp(ctx, v.Caller, ids)
	return library.Page[library.Full]{Items: items, NextCursor: page.NextCursor}, err
}
