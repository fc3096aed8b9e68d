package folder_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
)

// version is one picture with one set of tags.
type version struct{ picture, tags int }

// disk changes a folder at random, and knows what each file holds.
type disk struct {
	home
	random *rand.Rand
	files  map[string]version
	serial int
}

const pictures = 8

func (d *disk) bytesOf(v version) []byte { return tagged(d.t, v.picture, fmt.Sprint("Tags ", v.tags)) }

func (d *disk) put(name string, v version) {
	d.Write(name, d.bytesOf(v))
	d.files[name] = v
}

func (d *disk) change() {
	names := slices.Sorted(maps.Keys(d.files))
	one, other := names[d.random.IntN(len(names))], names[d.random.IntN(len(names))]
	anywhere := fmt.Sprintf("%c/%d.jpg", 'a'+d.random.IntN(3), d.random.IntN(4))
	switch was := d.files[one]; d.random.IntN(6) {
	case 0:
		d.put(anywhere, was)
	case 1:
		d.Move(one, anywhere)
		delete(d.files, one)
		d.files[anywhere] = was
	case 2:
		d.put(one, d.files[other])
		d.put(other, was)
	case 3:
		d.serial++
		for _, name := range names { // every copy, as a program does that goes through the whole folder
			if d.files[name].picture == was.picture {
				d.put(name, version{was.picture, d.serial})
			}
		}
	case 4:
		if len(names) > 1 {
			d.Remove(one)
			delete(d.files, one)
		}
	default:
		if picture := 1 + d.random.IntN(pictures); !d.has(picture) {
			d.put(anywhere, version{picture: picture})
		}
	}
}

func (d *disk) has(picture int) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(d.files)), func(v version) bool { return v.picture == picture })
}

func (d *disk) albumTitlesOf(mediaID string) (titles []string) {
	for _, albumID := range d.user.Get(mediaID).AlbumIDs {
		titles = append(titles, d.user.Must("GET", "/albums/"+albumID, nil)["title"].(string))
	}
	return titles
}

func TestEachPictureKeepsOneMediumWhateverHappensToItsFiles(t *testing.T) {
	t.Parallel()
	d := &disk{home: newHome(t), random: rand.New(rand.NewPCG(1, 2)), files: map[string]version{}}
	for picture := 1; picture <= pictures; picture++ {
		d.put(fmt.Sprintf("%c/%d.jpg", 'a'+picture%3, picture%4), version{picture: picture})
	}
	d.connect()
	ids := map[string]string{} // by the picture's date
	for round := range 10 {
		media, err := client.List[client.Medium](t.Context(), d.user.Client, "/media")
		require.NoError(t, err)
		shown := map[string]string{}
		for _, m := range media {
			if ids[m.TakenLocal] == "" {
				ids[m.TakenLocal] = m.ID
			}
			require.Equal(t, ids[m.TakenLocal], m.ID, "round %d: %s has another medium", round, m.Name)
			shown[m.TakenLocal] = m.ID
		}
		want := map[string][]string{} // the titles of each medium's albums
		for name, v := range d.files {
			mediaID, title := shown[day(v.picture)], path.Dir(name)
			require.NotEmpty(t, mediaID, "round %d: %s isn't shown", round, name)
			d.requireOriginal(mediaID, d.bytesOf(v))
			if !slices.Contains(want[mediaID], title) {
				want[mediaID] = append(want[mediaID], title)
			}
		}
		require.Len(t, media, len(want), "round %d", round)
		for mediaID, titles := range want {
			require.ElementsMatch(t, titles, d.albumTitlesOf(mediaID), "round %d", round)
		}
		for range 5 {
			d.change()
		}
		d.scan()
	}
	d.requireSound()
}
