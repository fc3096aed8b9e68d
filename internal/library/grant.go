package library

import (
	"fmt"
	"maps"
	"slices"

	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// Grant is what one caller may see and fetch of one medium. The zero Grant allows nothing.
type Grant struct {
	Receipt  bool // its name, size, type and date, and the albums that hold it
	Picture  bool // its renditions, its playback copy, and what describes it, such as the caption and the camera
	Position bool // where it was taken
	Marks    bool // whether its owner has made it a favourite or archived it, its stars, label and stack, and its earlier files
	People   bool // who is in it
	Save     bool // the original, as a download
	Play     bool // the original, where a browser plays it as it is

	SaveEdited bool // a photo as it is edited, at its full size
	Uncropped  bool // what a crop has cut away, which is also in its original and its clip

	Edit    bool // changing what describes it, and its turn and crop
	Collect bool // putting it into an album of the caller's
}

// standing is what the database says about one caller and one medium.
type standing struct {
	role      Role
	published bool // the caller's link, or an album that they have joined, shows this medium's position
	removed   bool // its owner has removed its position, which the original still holds
	sent      bool // the caller's upload-only token brought it
}

// grantFor is the one function that decides what a caller may see and fetch of a medium. Each kind of caller is one case.
func grantFor(caller Caller, m *Summary, s standing) Grant {
	hasOriginal := m.State != Corrupt
	whole := hasOriginal && m.crop == uncropped
	published := s.published && !s.removed
	switch {
	case s.role == Stranger:
		return Grant{}
	case caller.Uploader != "":
		// The token may leak, so it learns only that its own uploads arrived whole.
		return Grant{Receipt: s.sent}
	case caller.Link != nil:
		// A video still plays when the link allows no downloads.
		save := whole && caller.MayDownload()
		play := save || hasOriginal && m.Kind == meta.Video
		return Grant{Receipt: true, Picture: true, Position: published, Save: save, Play: play, SaveEdited: caller.MayDownload()}
	case s.role == Owner:
		return Grant{
			Receipt: true, Picture: true, Position: true, Marks: true, Save: hasOriginal, Play: hasOriginal,
			People: true, SaveEdited: true, Uncropped: true, Edit: true, Collect: true,
		}
	case s.role >= Partner:
		// Whoever may edit can undo a crop or the removal of a position, so there is nothing to keep from them.
		edit := s.role == Editor
		save := whole || hasOriginal && edit
		return Grant{
			Receipt: true, Picture: true, Position: edit || !s.removed, People: true, Save: save, Play: save,
			SaveEdited: true, Uncropped: edit, Edit: edit, Collect: true,
		}
	default: // a member of an album that holds it
		return Grant{Receipt: true, Picture: true, Position: published, Save: whole, Play: whole, SaveEdited: true}
	}
}

// MayDownload reports whether the caller may save originals at all, which a ZIP asks before it reads any medium.
func (c Caller) MayDownload() bool { return c.Link == nil || c.Link.Downloads }

// Use is what an original is fetched for.
type Use string

// The uses.
const (
	ToSave Use = "save"
	ToPlay Use = "play"
)

// Allows reports whether the original may be fetched for a use.
func (g Grant) Allows(use Use) bool { return use == ToSave && g.Save || use == ToPlay && g.Play }

// Delivery is how an original reaches a caller.
type Delivery int

// The deliveries.
const (
	NotOffered Delivery = iota
	FromStore           // as it was uploaded
	Blanked             // through the server, which removes its position
)

// Delivery says how the caller for whom the medium was read gets its original.
func (s *Summary) Delivery(use Use) Delivery {
	switch {
	case !s.Grant.Allows(use):
		return NotOffered
	case s.Grant.Position:
		return FromStore
	case s.State == Ready:
		return Blanked
	default: // if blanking failed, there would be no rendition to send instead
		return NotOffered
	}
}

// loadGranted reads those of the media that the caller may see, each with its Grant and with nothing beyond it.
func loadGranted(conn db.Conn, caller Caller, ids []string) ([]Medium, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	roles, err := Roles(conn, caller, AMedium, ids)
	if err != nil {
		return nil, err
	}
	visible := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return roles[id] == Stranger })
	media, err := Load(conn, visible)
	if err != nil || len(media) == 0 {
		return nil, err
	}
	published, err := publishedAmong(conn, caller, media)
	if err != nil {
		return nil, fmt.Errorf("reading whose positions are shown: %w", err)
	}
	removed, err := removedAmong(conn, caller, media)
	if err != nil {
		return nil, fmt.Errorf("reading whose positions were removed: %w", err)
	}
	notSent, err := notUploadedBy(conn, caller, visible)
	if err != nil {
		return nil, fmt.Errorf("reading what a token uploaded: %w", err)
	}
	media, err = withoutCroppedClips(conn, caller, media)
	if err != nil {
		return nil, err
	}
	for i := range media {
		m := &media[i]
		m.cutTo(grantFor(caller, &m.Summary, standing{
			role:      roles[m.ID],
			published: slices.Contains(published, m.ID),
			removed:   slices.Contains(removed, m.ID),
			sent:      !slices.Contains(notSent, m.ID),
		}))
	}
	if err := hideNames(conn, media); err != nil {
		return nil, err
	}
	if err := markEachFavourite(conn, caller, media, func(m *Medium) *Summary { return &m.Summary }); err != nil {
		return nil, err
	}
	return media, hideOtherAlbums(conn, caller, media)
}

// grantListed gives its Grant to a medium from a list that the caller may read, and costs no query. M may be nil.
// It grants nothing that only a query could establish, such as the position of someone else's medium.
func grantListed(caller Caller, m *Summary) {
	if m == nil {
		return
	}
	role := Viewer
	if m.UserID == caller.UserID {
		role = Owner
	}
	m.cutTo(grantFor(caller, m, standing{role: role}))
}

// pageFor is PageOf for the media of a list that the caller may read.
func pageFor(caller Caller, media []Summary, limit int) Page[Summary] {
	page := PageOf(media, limit, (*Summary).SortKey)
	for i := range page.Items {
		grantListed(caller, &page.Items[i])
	}
	return page
}

// publishedAmong returns other people's media whose positions the caller is shown.
// A link's are its owner's to publish, so a contributor's and a guest's are never among them.
func publishedAmong(conn db.Conn, caller Caller, media []Medium) ([]string, error) {
	if caller.Link == nil {
		return shownToMember(conn, caller, media)
	}
	if !caller.Link.Positions {
		return nil, nil
	}
	ids := slices.Collect(maps.Keys(byID(media)))
	// The link is read again, since a ZIP may have begun hours ago.
	return db.Column[string](conn, `SELECT m.id FROM media m WHERE m.id IN (?)
		AND NOT EXISTS (SELECT 1 FROM guest_media g WHERE g.media_id = m.id)
		AND EXISTS (SELECT 1 FROM links l JOIN albums a ON a.id = l.album_id WHERE l.id = ? AND l.positions = 1 AND a.user_id = m.user_id)`,
		ids, caller.Link.ID)
}

// cutTo blanks what a grant doesn't cover. Without the picture it names what stays, so that a new field starts out hidden.
func (s *Summary) cutTo(grant Grant) {
	if !grant.Picture {
		kept := Summary{ID: s.ID, UserID: s.UserID, Kind: s.Kind, State: s.State}
		if grant.Receipt {
			kept.Name, kept.MIME, kept.TakenLocal, kept.TakenPrecision = s.Name, s.MIME, s.TakenLocal, s.TakenPrecision
		}
		*s = kept
	}
	if s.crop != uncropped && !grant.Uncropped {
		s.conceal()
	}
	s.Favourite = s.Favourite && grant.Marks
	s.Grant = grant
}

// cutTo does the same for a medium in full.
func (m *Medium) cutTo(grant Grant) {
	m.Summary.cutTo(grant)
	if !grant.Marks {
		m.Archived, m.Rating, m.Label, m.Essence = false, 0, "", ""
		m.place(Placement{})
	}
	switch {
	case !grant.Receipt:
		*m = Medium{Summary: m.Summary}
	case !grant.Picture:
		*m = Medium{
			Summary: m.Summary, Size: m.Size, SHA256: m.SHA256, UTCOffset: m.UTCOffset,
			UploadedAt: m.UploadedAt, Failure: m.Failure, stages: m.stages, AlbumIDs: m.AlbumIDs,
		}
	case !grant.Position:
		// With the hash, the blanked bytes of an original could be guessed.
		m.Lat, m.Lon, m.SHA256 = nil, nil, ""
		if !grant.People { // keywords often name the place, but a partner searches by them
			m.Keywords.V, m.Hierarchy.V = nil, nil
		}
	}
}

// hideOtherAlbums leaves in other people's media, and in lent ones, only the albums that the caller may see, and in nobody's a selection.
func hideOtherAlbums(conn db.Conn, caller Caller, media []Medium) error {
	var others []*Medium
	var albumIDs []string
	for i := range media {
		media[i].AlbumIDs = media[i].listedAlbums()
		if media[i].UserID != caller.UserID || len(media[i].loans) > 0 {
			others = append(others, &media[i])
			albumIDs = slices.Concat(albumIDs, media[i].AlbumIDs, media[i].privateAlbums())
		}
	}
	if len(albumIDs) == 0 {
		return nil
	}
	slices.Sort(albumIDs)
	roles, err := Roles(conn, caller, AnAlbum, slices.Compact(albumIDs))
	if err != nil {
		return err
	}
	for _, m := range others {
		m.AlbumIDs = slices.DeleteFunc(m.AlbumIDs, func(id string) bool { return roles[id] == Stranger })
		for _, albumID := range m.privateAlbums() {
			if caller.seesPrivateLoans(roles[albumID]) && !m.additionTo(albumID).selection {
				m.AlbumIDs = append(m.AlbumIDs, albumID)
			}
		}
	}
	return nil
}

// cutTo leaves of an album what the caller may see in that role.
func (a *Album) cutTo(caller Caller, role Role) {
	a.Role = role
	if role != Owner {
		a.ParentID = nil
	}
	grantListed(caller, a.Cover)
	if caller.Uploader != "" {
		// This is enough to choose an album to upload into, and to know who will see it.
		*a = Album{
			ID: a.ID, Title: a.Title, ParentID: a.ParentID, Sort: a.Sort, Count: a.Count, Role: a.Role, Version: a.Version,
			CreatedAt: a.CreatedAt, MemberCount: a.MemberCount, LinkCount: a.LinkCount, titleKey: a.titleKey,
			Above: a.Above, SharesInside: a.SharesInside,
		}
	}
}
