package share

import (
	"context"
	"errors"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

var (
	errChanged = fault.New(fault.Conflict, "album_changed",
		"Someone else changed this album's members at the same time. Read them again, and repeat the change if it is still wanted.")
	errNoMember = fault.Missing("member")
)

// Member is someone who belongs to an album, or is invited to.
type Member struct {
	UserID  string `json:"userId"`
	Name    string `json:"name"`
	Email   string `json:"email,omitempty" doc:"Shown to the owner"`
	Role    string `json:"role" enum:"owner,contributor,viewer"`
	Invited bool   `json:"invited" doc:"Hasn't accepted yet. Shown to the owner"`

	IncludeInside  bool `json:"includeInside,omitempty" doc:"They also view the albums inside"`
	ShowsPositions bool `json:"showsPositions,omitempty" doc:"The others see where their media were taken"`
}

// Roster is an album's people at one version.
type Roster struct {
	Version int64
	Owner   Member
	Members []Member // in the order of their invitations
	Above   []string // the names of those who view it through an album around it

	albumID string
}

// readRoster reads the version first, so that whatever changes during the later reads shows in it.
func readRoster(conn db.Conn, albumID string) (*Roster, error) {
	album, err := library.HeadOf(conn, albumID)
	if err != nil {
		return nil, err
	}
	r := &Roster{albumID: albumID, Version: album.Version}
	r.Owner = Member{UserID: album.OwnerID, Role: library.Owner.String(), ShowsPositions: album.Positions}
	err = conn.Row("SELECT name, COALESCE(email, '') FROM users WHERE id = ?", album.OwnerID).Scan(&r.Owner.Name, &r.Owner.Email)
	if db.IsNoRows(err) {
		return nil, library.ErrNoAlbum
	}
	if err != nil {
		return nil, err
	}
	r.Members, err = db.All(conn, func(m *Member) []any {
		return []any{&m.UserID, &m.Name, &m.Email, &m.Role, &m.Invited, &m.IncludeInside, &m.ShowsPositions}
	}, `SELECT u.id, u.name, COALESCE(u.email, ''), am.role, am.joined_at IS NULL, am.inside, am.positions
		FROM album_members am JOIN users u ON u.id = am.user_id WHERE am.album_id = ? ORDER BY am.invited_at, u.id`, albumID)
	return r, err
}

// People is the owner, followed by the members.
func (r *Roster) People() []Member { return append([]Member{r.Owner}, r.Members...) }

// Watchable returns the IDs of those whose presence the album's people may see. Inviting someone must not be a way to watch them.
func (r *Roster) Watchable() []string {
	var userIDs []string
	for _, member := range r.People() {
		if !member.Invited {
			userIDs = append(userIDs, member.UserID)
		}
	}
	return userIDs
}

func (r *Roster) find(userID string) (Member, bool) {
	at := slices.IndexFunc(r.Members, func(m Member) bool { return m.UserID == userID })
	if at < 0 {
		return Member{}, false
	}
	return r.Members[at], true
}

// Roster reads an album's people. Only its owner learns their addresses, and who hasn't accepted.
func (s *Shares) Roster(ctx context.Context, caller library.Caller, albumID string) (_ *Roster, err error) {
	defer fault.While(&err, "reading the members of album %s", albumID)
	conn := s.db.Primary(ctx)
	if err := library.Require(conn, caller, library.Viewer, library.AnAlbum, albumID); err != nil {
		return nil, err
	}
	r, err := readRoster(conn, albumID)
	if err != nil {
		return nil, err
	}
	r.Above, err = namesAbove(conn, albumID)
	if err != nil || r.Owner.UserID == caller.UserID {
		return r, err
	}
	r.Members = slices.DeleteFunc(r.Members, func(m Member) bool { return m.Invited })
	r.Owner.Email = ""
	for i := range r.Members {
		r.Members[i].Email = ""
	}
	return r, nil
}

func namesAbove(conn db.Conn, albumID string) ([]string, error) {
	shares, err := library.SharedAbove(conn, []string{albumID})
	if err != nil || len(shares) == 0 {
		return nil, err
	}
	var userIDs []string
	for _, share := range shares[albumID] {
		if share.UserID != "" && !share.Dormant {
			userIDs = append(userIDs, share.UserID)
		}
	}
	return db.Column[string](conn, "SELECT name FROM users WHERE id IN (?) ORDER BY name", userIDs)
}

// change is one change of an album's people.
type change struct {
	albumID string
	version int64 // that the client last read, or 0
	need    library.Role
	// check decides on the roster, holding no lock, and names the user whom the change is about.
	check func(conn db.Conn, r *Roster) (userID string, err error)
	write func(tx *db.Tx, userID string) error
}

// apply writes a change only if the album's version is still the one that its checks saw.
// The checks span several rows, so without that two changes could each pass them and break a rule together.
func (s *Shares) apply(ctx context.Context, caller library.Caller, c change) error {
	conn := s.db.Primary(ctx)
	r, err := readRoster(conn, c.albumID)
	if err == nil && c.need != library.Stranger {
		err = library.Require(conn, caller, c.need, library.AnAlbum, c.albumID)
	}
	if err != nil {
		return err
	}
	if c.version != 0 && c.version != r.Version {
		return errChanged
	}
	userID, err := c.check(conn, r)
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		// Touching the owner and the member waits for their transactions on the album, and tells their apps to reload.
		for _, touched := range slices.Compact(slices.Sorted(slices.Values([]string{r.Owner.UserID, userID}))) {
			if err := tx.Touch(touched); errors.Is(err, db.ErrUserGone) {
				return errChanged
			} else if err != nil {
				return err
			}
		}
		won, err := library.RaiseVersion(tx, c.albumID, r.Version)
		if err != nil {
			return err
		}
		if !won {
			return errChanged
		}
		return c.write(tx, userID)
	})
}
