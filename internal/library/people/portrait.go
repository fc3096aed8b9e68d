package people

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"

	"golang.org/x/image/draw"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

const (
	// PortraitSide is the width and the height of a portrait, in pixels.
	PortraitSide = 224
	// framing is how many times wider than the face a portrait is.
	framing = 1.6
	// maxSourcePixels is more than any preview has.
	maxSourcePixels = 40_000_000
)

// Frame is the square around a face in a picture of that size. With no box it is the middle of the picture.
func Frame(box Box, size image.Point) image.Rectangle {
	if box.Empty() {
		box = Box{Width: 1, Height: 1}
	}
	width, height := float64(size.X), float64(size.Y)
	side := max(min(int(framing*max(box.Width*width, box.Height*height)), size.X, size.Y), 1)
	left := max(0, min(int((box.X+box.Width/2)*width)-side/2, size.X-side))
	top := max(0, min(int((box.Y+box.Height/2)*height)-side/2, size.Y-side))
	return image.Rect(left, top, left+side, top+side)
}

// Cut makes the portrait of a face from a tile or a preview, which are JPEGs of the server's own making.
func Cut(rendition io.ReadSeeker, box Box) (_ []byte, err error) {
	defer fault.While(&err, "cutting a portrait")
	header, err := jpeg.DecodeConfig(rendition)
	if err != nil {
		return nil, err
	}
	if header.Width*header.Height > maxSourcePixels {
		return nil, errors.New("the rendition is larger than any that the server makes")
	}
	if _, err := rendition.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	source, err := jpeg.Decode(rendition)
	if err != nil {
		return nil, err
	}
	portrait := image.NewRGBA(image.Rect(0, 0, PortraitSide, PortraitSide))
	draw.BiLinear.Scale(portrait, portrait.Bounds(), source, Frame(box, source.Bounds().Size()), draw.Src, nil)
	var out bytes.Buffer
	err = jpeg.Encode(&out, portrait, &jpeg.Options{Quality: 78})
	return out.Bytes(), err
}

// Locate returns where a face is in the upright original, and the name of its portrait while the renditions have that version.
func Locate(conn db.Conn, mediaID, faceID string, renditions int) (Box, Portrait, error) {
	faces, err := facesWhere(conn, "media_id = ? AND id = ?", mediaID, faceID)
	if err != nil {
		return Box{}, Portrait{}, fmt.Errorf("reading a face: %w", err)
	}
	if len(faces) == 0 {
		return Box{}, Portrait{}, ErrNoFace
	}
	return faces[0].box, portraitOf(faces[0], renditions), nil
}

// Kept returns the portrait's bytes, or nil if it hasn't been cut yet.
func (p Portrait) Kept(conn db.Conn) ([]byte, error) {
	kept, err := db.Value[[]byte](conn, "SELECT jpeg FROM face_portraits WHERE media_id = ? AND face_id = ? AND version = ?",
		p.MediaID, p.FaceID, p.Version)
	if err != nil && !db.IsNoRows(err) {
		return nil, fmt.Errorf("reading a portrait: %w", err)
	}
	return kept, nil
}

// Keep stores the portrait's bytes, unless its face has gone meanwhile.
func (p Portrait) Keep(tx *db.Tx, content []byte) (err error) {
	defer fault.While(&err, "keeping a portrait")
	faces, err := facesWhere(tx.Conn, "media_id = ? AND id = ?"+tx.ForUpdate(), p.MediaID, p.FaceID)
	if err != nil || len(faces) == 0 {
		return err
	}
	return tx.Insert("face_portraits (media_id, face_id, version, jpeg)", [][]any{{p.MediaID, p.FaceID, p.Version, content}},
		tx.OnConflict()+"version = excluded.version, jpeg = excluded.jpeg")
}
