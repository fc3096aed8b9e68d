package access_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/media/meta"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// caller is one column of the access matrix.
type caller struct {
	is     callers
	name   string
	bearer string
	names  JSON // $myLink, and their own $mine and $myAlbum
}

// secret is text that may appear only in answers to some callers.
type secret struct {
	what, text string
	knownTo    callers
}

// world is an installation in which every caller stands in their relation to one album.
type world struct {
	*apptest.Server
	t       *testing.T
	ownerID string
	callers []caller
	names   JSON // of the owner's things, and the others' that rows need
	secrets []secret

	columns  map[string]int // by table
	start    tables
	restores int
}

func newWorld(t *testing.T) *world {
	s := apptest.Start(t, "ALBUMEN_MODELS_DIR=/dev/null/models") // which can't be made, so installing downloads nothing
	w := &world{Server: s, t: t}
	people := map[callers]*apptest.User{}
	enrol := func(is callers, name, bearer string, names JSON) {
		w.callers = append(w.callers, caller{is: is, name: name, bearer: bearer, names: names})
	}
	own := map[callers]JSON{}
	for _, who := range []caller{
		{is: admin, name: "admin"}, {is: albumOwner, name: "owner"}, {is: stranger, name: "stranger"}, {is: invitee, name: "invitee"},
		{is: viewer, name: "viewer"}, {is: contributor, name: "contributor"}, {is: removedMember, name: "removed member"},
		{is: viewingPartner, name: "viewing partner"}, {is: editingPartner, name: "editing partner"},
		{is: formerPartner, name: "former partner"}, {is: partnersPartner, name: "partner's partner"},
	} {
		u := s.SignUp()
		albumID := u.NewAlbum("Mine")
		people[who.is], own[who.is] = u, JSON{"myAlbum": albumID, "mine": u.Add("mine.png", apptest.Noise(), albumID).ID}
		enrol(who.is, who.name, u.Token(), own[who.is])
	}
	owner, bystander := people[albumOwner], s.SignUp()
	w.ownerID = owner.ID
	people[admin].Must("PATCH", "/admin/users/"+bystander.ID, JSON{"admin": true}) // so that the admin may leave

	albumID := owner.NewAlbum("Shared secret")
	innerID := owner.Must("POST", "/albums", JSON{"title": "Inner secret", "parentId": albumID})["id"].(string)
	picture := func(seed int, lat float64) []byte {
		return fixture.JPEG(t, fixture.Options{Seed: seed, Taken: "2024-06-01T12:00:00", Lat: lat, Lon: 126.98})
	}
	privateFile := picture(2, 37.57)
	photo, private := owner.Add("shared secret.jpg", picture(1, 33.5), albumID), owner.Add("private secret.jpg", privateFile, innerID)
	trashed := owner.Add("trashed secret.jpg", picture(3, 0), albumID)
	owner.Must("POST", "/albums/"+innerID+"/media", JSON{"ids": list(photo.ID)})
	filed := sidecar.Details{Marks: meta.Marks{Label: "Secret label", Hierarchy: []string{"Secret places|Jeju"}}}
	owner.Must("PUT", "/media/"+photo.ID+"/sidecar", JSON{"xmp": []byte(strings.ReplaceAll(string(filed.XMP()), "SHA256", "Other"))})
	owner.Must("POST", "/media/trash", JSON{"ids": list(trashed.ID)})
	owner.Admit(albumID, people[viewer], "viewer")
	owner.Admit(albumID, people[contributor], "contributor")
	owner.Admit(albumID, people[removedMember], "contributor")
	owner.Must("POST", "/albums/"+albumID+"/members", JSON{"email": people[invitee].Email, "role": "contributor"})
	owner.Must("PUT", "/albums/"+albumID+"/positions", JSON{"shown": true})
	contribution := people[contributor].Add("contributed secret.png", apptest.Noise(), albumID)
	withdrawn := people[removedMember].Add("withdrawn secret.png", apptest.Noise(), albumID)
	downloadToken := func(u *apptest.User, albumID string) string {
		_, token, _ := strings.Cut(u.Must("POST", "/downloads", JSON{"albumId": albumID})["url"].(string), "token=")
		return token
	}
	removedDownload := downloadToken(people[removedMember], albumID)
	owner.Must("DELETE", "/albums/"+albumID+"/members/"+people[removedMember].ID, nil)

	const roomy = 1 << 20
	open := owner.NewLink(albumID, JSON{"uploadCapBytes": roomy})
	locked := owner.NewLink(albumID, JSON{"uploadCapBytes": roomy, "password": "sesame"})
	revoked := owner.NewLink(albumID, JSON{"uploadCapBytes": roomy})
	owner.Must("DELETE", revoked.Settings, nil)
	selection := owner.Must("POST", "/selection-links", JSON{"ids": list(photo.ID), "title": "Secret selection"})
	own[stranger]["myLink"] = people[stranger].NewLink(own[stranger]["myAlbum"].(string), JSON{"uploadCapBytes": roomy}).Token
	enrol(anonymous, "anonymous", "", nil)
	enrol(linkVisitor, "link visitor", open.Token, JSON{"myLink": open.Token})
	enrol(lockedOut, "locked-link visitor", "", JSON{"myLink": locked.Token})
	enrol(unlocked, "unlocked visitor",
		owner.Must("POST", locked.Path+"/unlock", JSON{"password": "sesame"})["pass"].(string), JSON{"myLink": locked.Token})
	phone := owner.NewPhone(JSON{"name": "Secret phone"})
	phone.Put("secret.aae", []byte("edits"))
	enrol(devicePassword, "device's password", phone.Password, nil)
	var tokenID any
	for is, scope := range map[callers]string{readToken: "read", uploadToken: "upload", fullToken: "full"} {
		issued, holder := owner.Must("POST", "/me/tokens", JSON{"name": "Script", "scope": scope}), s.Visitor()
		holder.SetToken(issued["token"].(string))
		holder.Account() // its first use is recorded
		enrol(is, scope+" token", holder.Token(), own[albumOwner])
		tokenID = issued["id"]
	}

	sent := apptest.Noise()
	reserved, err := owner.Reserve(t.Context(), innerID, client.FileOf("a.png", sent))
	require.NoError(t, err)
	upload, newFiles := reserved[0], list(client.FileOf("a.png", apptest.Noise()))
	require.NoError(t, owner.PutPart(t.Context(), upload.Parts[0], bytes.NewReader(sent)))
	first := func(page JSON) JSON { return page["items"].([]any)[0].(JSON) }
	face := first(owner.Must("POST", "/media/"+photo.ID+"/faces", JSON{"name": "Secret person"}))
	otherFace := first(owner.Must("POST", "/media/"+private.ID+"/faces", JSON{"name": "Other secret person"}))
	folderID, err := s.Library.ConnectFolder(t.Context(), owner.ID, "/secret folder") // with no roots, nothing scans it
	require.NoError(t, err)
	w.names = JSON{
		"folder": folderID,
		"face":   face["id"], "person": face["personId"], "otherPerson": otherFace["personId"],
		"album": albumID, "inner": innerID, "photo": photo.ID, "private": private.ID, "trashed": trashed.ID,
		"contribution": contribution.ID, "withdrawn": withdrawn.ID, "viewer": people[viewer].ID, "removedDownload": removedDownload,
		"privateHash": private.SHA256, "privateFiles": list(client.FileOf("a.jpg", privateFile)), "newFiles": newFiles,
		"upload":      upload.UploadID,
		"guestUpload": first(s.Visitor().Must("POST", open.Path+"/uploads", JSON{"files": newFiles}))["uploadId"],
		"linkId":      open.ID, "apiToken": tokenID, "session": first(owner.Must("GET", "/me/sessions", nil))["id"],
		"device": phone.ID, "deviceFile": first(owner.Must("GET", "/device-files", nil))["id"],
		"savedSearch":    owner.Must("POST", "/searches", JSON{"title": "Secret search", "parameters": "q=secret"})["id"],
		"bystanderAlbum": bystander.NewAlbum("Theirs"),
		"bystander":      bystander.ID, "bystanderEmail": bystander.Email, "bystanderRefresh": bystander.Session().RefreshToken,
		"bystanderDownload": downloadToken(bystander, bystander.NewAlbum("Empty")),
		"signUpInvitation":  people[admin].Must("POST", "/admin/invitations", JSON{})["id"],
		"myLink":            revoked.Token, "mine": photo.ID, "myAlbum": albumID, // for those who have none
	}
	const owners = albumOwner | tokens
	w.secrets = []secret{
		{"the album's title", "Shared secret", owners | members | visitors | invitee},
		{"the shared photo", photo.ID, owners | members | visitors | partners},
		{"the contribution", contribution.ID, owners | members | visitors},
		{"a position", `"lat":33.5`, albumOwner | reading | members | partners},
		{"a keyword's parent", "Secret places", albumOwner | reading | members | partners},
		{"a label", "Secret label", albumOwner | reading},
		{"the inner album", innerID, owners},
		{"the private photo", private.ID, owners | partners},
		{"the private photo's name", private.Name, owners | partners},
		{"the private photo's city", "Seoul", albumOwner | reading | partners},
		{"the trashed photo", trashed.ID, owners},
		{"the removed member's photo", withdrawn.ID, removedMember},
		{"the owner's upload", upload.UploadID, albumOwner | uploading},
		{"the owner's address", owner.Email, owners | admin | invitee | partners},
		{"the owner's session", w.names["session"].(string), albumOwner},
		{"the owner's device", "Secret phone", albumOwner | reading},
		{"a person's name", "Secret person", albumOwner | reading | partners},
		{"a person's ID", face["personId"].(string), albumOwner | reading | partners},
		{"the saved search", "Secret search", albumOwner | reading},
		{"a folder's path", "/secret folder", admin},
		{"a link's token", open.Token, owning},
		{"a selection's link", selection["link"].(JSON)["token"].(string), owning},
		{"the hash of a photo whose position is hidden", contribution.SHA256, contributor},
	}
	w.addPartners(people, own)
	w.addReactions(owner, people[viewer], open)
	s.Drain()
	w.start = w.read()
	return w
}

// tables holds every row, by table and by its text.
type tables map[string]map[string][]any

// read leaves out what changes without anyone asking.
func (w *world) read() tables {
	conn, read := w.DB.Primary(w.t.Context()), tables{}
	if w.columns == nil {
		names, err := w.DB.Tables(w.t.Context())
		require.NoError(w.t, err)
		w.columns = map[string]int{}
		restless := []string{"leases", "latches", "outbox", "installation", "clock", "recognisers"}
		for _, table := range slices.DeleteFunc(names, func(name string) bool { return slices.Contains(restless, name) }) {
			query := "SELECT COUNT(*) FROM pragma_table_info(?)"
			if w.DB.Dialect == db.MySQL {
				query = "SELECT COUNT(*) FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = ?"
			}
			w.columns[table] = int(w.Number(query, table))
		}
	}
	for table, width := range w.columns {
		rows, err := db.All(conn, func(row *[]any) []any {
			*row = make([]any, width)
			fields := make([]any, width)
			for i := range fields {
				fields[i] = &(*row)[i]
			}
			return fields
		}, "SELECT * FROM "+table)
		require.NoError(w.t, err)
		read[table] = map[string][]any{}
		for _, row := range rows {
			switch table {
			case "revisions":
				row[1] = 0
			case "revocations":
				row[4] = 1 // whether the store has it yet
			}
			read[table][fmt.Sprintf("%s", row)] = row
		}
	}
	return read
}

// undo puts the world back as it was, and returns the tables that had changed, each with its rows that were changed or removed.
func (w *world) undo() map[string][]string {
	w.Drain()
	changed := map[string][]string{}
	for table, rows := range w.read() {
		lost := slices.DeleteFunc(slices.Collect(maps.Keys(w.start[table])), func(text string) bool { return rows[text] != nil })
		if len(lost) > 0 || len(rows) != len(w.start[table]) {
			changed[table] = lost
		}
	}
	if len(changed) == 0 {
		return nil
	}
	w.restores++
	require.NoError(w.t, w.DB.Tx(w.t.Context(), func(tx *db.Tx) error {
		restored := slices.Collect(maps.Keys(changed))
		if tx.Dialect == db.MySQL {
			require.NoError(w.t, tx.Exec("SET foreign_key_checks = 0"))
			defer func() { require.NoError(w.t, tx.Exec("SET foreign_key_checks = 1")) }()
		} else { // SQLite's cascades can't be turned off within a transaction
			require.NoError(w.t, tx.Exec("PRAGMA defer_foreign_keys = ON"))
			restored = slices.Collect(maps.Keys(w.start))
		}
		for _, table := range restored {
			require.NoError(w.t, tx.Exec("DELETE FROM "+table))
		}
		for _, table := range restored {
			require.NoError(w.t, tx.Insert(table, slices.Collect(maps.Values(w.start[table])), ""))
		}
		// Higher than ever before, so that no replica passes for up to date.
		return tx.Exec("UPDATE revisions SET revision = ?", 1000*w.restores)
	}))
	return changed
}
