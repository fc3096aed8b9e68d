package people_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/library/people"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// carry hands the people of one photo on to another, and returns what undoes that after it has been stored.
func (o owner) carry(fromID, toID string) (takeBack func()) {
	to := people.Photo{UserID: o.ID, ID: toID, Shown: true}
	var stored []byte
	o.inTx(func(tx *db.Tx) error {
		tags, err := people.Tags(tx.Conn, []string{fromID})
		if err != nil {
			return err
		}
		carried, err := people.Carry(tx, to, tags[fromID])
		if err != nil {
			return err
		}
		stored, err = json.Marshal(carried)
		return err
	})
	return func() {
		var carried people.Carried
		require.NoError(o.t, json.Unmarshal(stored, &carried))
		o.inTx(func(tx *db.Tx) error { return people.TakeBack(tx, to, carried) })
	}
}

func TestCarriedPeopleAreTakenBack(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)

	t.Run("a found face is unnamed again, an added one goes, and a later correction stays", func(t *testing.T) {
		o := newOwner(t, s)
		kept, other := o.photo(o.Face(o.Person(), 0), o.Face(o.Person(), 1)), o.photo()
		o.describe(other, at("Ada", 0), at("Ben", 1), at("Cy", 2))
		takeBack := o.carry(other, kept)
		require.Equal(t, []string{"Ada", "Ben", "Cy"}, o.names(kept))
		o.Must("POST", "/media/"+kept+"/faces", JSON{"name": "Dee", "faceId": o.faces(kept)[1].ID})
		takeBack()
		require.Equal(t, []string{"", "Dee"}, o.names(kept))
		require.Equal(t, []string{"Ada", "Ben", "Cy"}, o.names(other))
	})

	t.Run("a face that a denial took from its person is theirs again", func(t *testing.T) {
		o := newOwner(t, s)
		looks := o.Person()
		mina := o.name(o.photos(looks, 2)[0], "Mina")
		kept, other := o.photo(looks.Exactly(0)), o.photo(looks.Exactly(0))
		o.Must("POST", "/people/"+mina+"/remove", JSON{"ids": []string{other}})
		takeBack := o.carry(other, kept)
		require.NotEqual(t, mina, o.personIn(kept))
		takeBack()
		require.Equal(t, mina, o.personIn(kept))
		require.Zero(t, s.Number("SELECT COUNT(*) FROM face_refusals WHERE media_id = ?", kept))
	})
}
