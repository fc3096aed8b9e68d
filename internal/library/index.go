package library

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/media/gazetteer"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

func starsLabel(stars int) string { return search.StarsLabel + strconv.Itoa(stars) }

// Place names the city where the medium was taken, or returns nil.
func (m *Medium) Place() *gazetteer.Place {
	if m.Lat == nil || m.Lon == nil {
		return nil
	}
	return places.PointAt(*m.Lat, *m.Lon).Place()
}

// A medium is indexed once it has been read: until then its date is a guess, and it would have to move to another month.
func (m *Medium) findable() bool { return m.Listed() && m.TrashedAt == nil && m.State != Processing }

func (m *Medium) document() *search.Document {
	if !m.findable() {
		return nil
	}
	shelf := search.TimelineLabel
	if m.Archived {
		shelf = search.ArchiveLabel
	}
	d := &search.Document{Taken: m.orderedAt(), Labels: append(m.facetLabels(), m.Kind, shelf), AlbumIDs: m.AlbumIDs}
	d.PrivateAlbumIDs = m.privateAlbums()
	add := func(guard search.Guard, texts ...string) {
		for _, words := range texts {
			d.Texts = append(d.Texts, search.Text{Words: words, Guard: guard})
		}
	}
	add(search.Open, m.Name, m.Make, m.Model, m.Taken().Format("2006"))
	d.Writing, d.Seen = m.writing(), m.Stage(string(recognition.Content)).Version > 0
	if m.Favourite {
		d.Labels = append(d.Labels, search.FavouriteLabel)
	}
	if pins := m.pins(); pins != nil {
		d.Placed, d.Point = true, pins[0].Point
		if placeID := d.Point.PlaceID(); placeID != 0 {
			d.Labels = append(d.Labels, search.LabelOfPlace(placeID))
		}
	}
	if place := m.Place(); place != nil {
		add(search.ByPosition, place.City, place.Region, place.Country, place.CountryInKorean())
	}
	if m.Rating != 0 {
		d.Labels = append(d.Labels, starsLabel(m.Rating))
	}
	add(search.Open, m.Title)
	add(search.ByMarks, m.Label)
	add(search.ByKeywords, m.Hierarchy.V...)
	add(search.ByKeywords, m.Keywords.V...)
	add(search.Open, m.Caption)
	return d
}

// pins has the medium's one pin, if the map shows it.
func (m *Medium) pins() []places.Pin {
	if !m.findable() || m.State != Ready || m.Lat == nil || m.Lon == nil {
		return nil
	}
	return []places.Pin{{MediaID: m.ID, Point: places.PointAt(*m.Lat, *m.Lon)}}
}

// updateIndexes keeps the search index and the map in step with the media.
func updateIndexes(tx *db.Tx, changes []change) error {
	documents := map[string][]search.Change{}
	unpinned, pinned := map[string][]places.Pin{}, map[string][]places.Pin{}
	for _, c := range changes {
		m := c.after
		if m == nil {
			m = c.before
		}
		before, after := c.before.document(), c.after.document()
		outdated := before != nil && c.before.indexedOtherwise()
		if !outdated && reflect.DeepEqual(before, after) {
			continue
		}
		documents[m.UserID] = append(documents[m.UserID], search.Change{MediaID: m.ID, Before: before, After: after, Outdated: outdated})
		if was, is := c.before.pins(), c.after.pins(); outdated || !slices.Equal(was, is) {
			unpinned[m.UserID], pinned[m.UserID] = append(unpinned[m.UserID], was...), append(pinned[m.UserID], is...)
		}
	}
	for _, userID := range slices.Sorted(maps.Keys(documents)) {
		if err := search.Update(tx, userID, documents[userID]); err != nil {
			return err
		}
		if err := places.Update(tx, userID, unpinned[userID], pinned[userID]); err != nil {
			return err
		}
	}
	return nil
}

// eraseSearch drops a deleted account's index by blocks, which is far quicker than medium by medium.
func (l *Library) eraseSearch(ctx context.Context, userID string) (err error) {
	for more := true; more && err == nil; {
		err = l.db.Tx(ctx, func(tx *db.Tx) (err error) {
			more, err = search.EraseSome(tx, userID)
			return err
		})
	}
	return err
}
