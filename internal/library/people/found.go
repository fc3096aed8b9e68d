package people

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

// Found is a face that a model found. Its box is of the upright original.
type Found struct {
	Box    Box
	Vector recognition.Vector // nil if it is too poor to tell apart
	Clear  bool
}

// SaveFound takes in all the faces that a model found in a photo, and groups them. Where the photo had faces before,
// those in the same places keep all that was said of them. It does nothing for a user who has turned people off.
func SaveFound(tx *db.Tx, photo Photo, model int, found []Found) error {
	err := edit(tx, photo.UserID, func(e *editor) error {
		before, err := facesIn(e.Conn, photo.ID)
		if err != nil {
			return err
		}
		after, err := e.withFound(photo, before, model, found)
		if err != nil {
			return err
		}
		if err := e.regroup(before, after); err != nil {
			return err
		}
		if !slices.ContainsFunc(after, func(f face) bool { return f.box.Empty() }) {
			return nil
		}
		return e.inferNames(photo.ID)
	})
	if err != nil && !errors.Is(err, ErrOff) {
		return fmt.Errorf("saving the faces of %s: %w", photo.ID, err)
	}
	return nil
}

func (e *editor) withFound(photo Photo, before []face, model int, found []Found) ([]face, error) {
	var known, refused []string
	if len(before) > 0 {
		var err error
		known, err = db.Column[string](e.Conn, "SELECT id FROM people WHERE id IN (?) AND known = 1", distinct(before, personOf))
		if err != nil {
			return nil, err
		}
		refused, err = db.Column[string](e.Conn, "SELECT face_id FROM face_refusals WHERE media_id = ?", photo.ID)
		if err != nil {
			return nil, err
		}
	}
	matches := match(before, found)
	var after []face
	for i, seen := range found {
		f := newFace(photo, seen.Box)
		if earlier, matched := matches[i]; matched {
			f = before[earlier]
		}
		f.see(seen, model, slices.Contains(known, f.personID))
		after = append(after, f)
	}
	matched := slices.Collect(maps.Values(matches))
	for i, f := range before {
		// A face that this run has missed stays only if someone cares about it.
		cared := f.said != byMachine || slices.Contains(known, f.personID) || slices.Contains(refused, f.id)
		if cared && !slices.Contains(matched, i) {
			after = append(after, f)
		}
	}
	return after, nil
}

// see takes in what a model says of the face. Vectors of two models can't be compared, so with a new model it leaves its group.
func (f *face) see(seen Found, model int, personIsKnown bool) {
	f.box = seen.Box
	v := vectorOf(seen.Vector)
	if f.groupID != "" && f.model == model {
		if v != nil {
			f.vector, f.clear = v, seen.Clear
		}
		return
	}
	f.vector, f.model, f.clear = v, model, seen.Clear && v != nil
	if personIsKnown {
		f.place(f.personID)
	} else {
		f.place("")
	}
}

// match returns for found faces the index of the earlier face in the same place. The closest pairs are made first.
func match(before []face, found []Found) map[int]int {
	matches, taken := map[int]int{}, map[int]bool{}
	for {
		bestFound, bestEarlier, most := 0, 0, 0.0
		for i, seen := range found {
			if _, matched := matches[i]; matched {
				continue
			}
			for j, f := range before {
				if overlap := f.box.overlap(seen.Box); overlap > most && !taken[j] {
					bestFound, bestEarlier, most = i, j, overlap
				}
			}
		}
		if most == 0 {
			return matches
		}
		matches[bestFound], taken[bestEarlier] = bestEarlier, true
	}
}

// Follow keeps faces in step with a user's media: those that lists now show or leave out, and those about to be destroyed.
func Follow(tx *db.Tx, userID string, shown map[string]bool, destroyed []string) error {
	before, err := facesIn(tx.Conn, slices.Concat(slices.Collect(maps.Keys(shown)), destroyed)...)
	if err == nil && len(before) > 0 {
		var after []face
		for _, f := range before {
			if !slices.Contains(destroyed, f.mediaID) {
				f.shown = shown[f.mediaID]
				after = append(after, f)
			}
		}
		err = edit(tx, userID, func(e *editor) error { return e.save(before, after) })
	}
	if err != nil && !errors.Is(err, ErrOff) {
		return fmt.Errorf("keeping faces in step with their media: %w", err)
	}
	return nil
}
