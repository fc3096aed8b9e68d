package people

import (
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

// Grouped is a face whose group and person are settled already. Both have its ID.
type Grouped struct {
	MediaID, ID string
	Face        recognition.Face
}

// SaveGrouped fills a library without comparing any faces, which for a large one saves minutes.
func SaveGrouped(tx *db.Tx, userID string, grouped []Grouped) error {
	faces := make([]face, len(grouped))
	for i, g := range grouped {
		f := newFace(Photo{ID: g.MediaID, Shown: true}, Box{X: float64(g.Face.Box.X), Width: 0.25, Height: 0.25})
		f.vector, f.model, f.clear, f.groupID, f.personID = vectorOf(g.Face.Vector), 1, true, g.ID, g.ID
		faces[i] = f
	}
	return edit(tx, userID, func(e *editor) error { return e.save(nil, faces) })
}
