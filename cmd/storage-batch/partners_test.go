package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestAPartnershipIsNoWiderUnderAnOlderDatabase(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner := s.SignUp()
	var photos []string
	for i, year := range []string{"2020", "2024"} {
		photos = append(photos, owner.Add(year, fixture.JPEG(t, fixture.Options{Seed: i, Taken: year + "-06-01T12:00:00"}), "").ID)
	}
	type partner struct {
		*apptest.User
		link           apptest.Link
		sees, linkSees []string
	}
	partners := map[string]*partner{
		"unchanged":      {sees: []string{"2024", "2020"}, linkSees: []string{"2024", "2020"}},
		"ended":          {},
		"offered afresh": {},
		"from later":     {sees: []string{"2024"}, linkSees: []string{"2024"}},
		"view only":      {sees: []string{"2024", "2020"}},
	}
	for _, p := range partners {
		p.User = s.SignUp()
		owner.ShareLibrary(p.User, JSON{"canEdit": true})
		albumID := p.NewAlbum("Borrowed")
		p.Must("POST", "/albums/"+albumID+"/media", JSON{"ids": photos})
		p.link = p.NewLink(albumID, JSON{})
	}
	putBack := waysBack["a backup"](t, s)

	partners["ended"].Must("DELETE", "/partners/"+owner.ID, nil)
	owner.Must("DELETE", "/partners/"+partners["offered afresh"].ID, nil)
	owner.Must("POST", "/partners", JSON{"email": partners["offered afresh"].Email})
	owner.Must("PATCH", "/partners/"+partners["from later"].ID, JSON{"since": "2022-01-01"})
	owner.Must("PATCH", "/partners/"+partners["view only"].ID, JSON{"canEdit": false})
	s.Stop()
	putBack()

	s = apptest.Join(t, s.Environment)
	for name, p := range partners {
		again := logInAgain(t, s, p.User)
		require.ElementsMatch(t, p.sees, again.Names("/media?household=true"), name)
		require.ElementsMatch(t, p.linkSees, s.Visitor().Names(p.link.Path+"/media"), name)
		if name == "view only" {
			again.Refused(403, "forbidden", "POST", "/media/edit", JSON{"ids": photos, "caption": "No"})
			require.EqualValues(t, 2, s.Number("SELECT COUNT(*) FROM loans WHERE private = 1"), "their own album keeps the photos")
		}
	}
	requireSound(t, s.Environment)
}
