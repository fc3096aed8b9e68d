package library

import (
	"context"
	"fmt"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

// These bound the text that is kept of one picture. A full page of a newspaper stays within them.
const (
	maxLines     = 400
	maxLineRunes = 300
)

// Line is a line of text in a picture. Its box is in fractions of the picture's width and height, from the top left corner.
type Line struct {
	Text   string  `json:"text"`
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
}

// SaveText replaces the text that was read in a medium. It is part of a Step.
func SaveText(tx *db.Tx, m *Medium, found []recognition.Line) error {
	hadText := m.lines != nil
	m.lines = nil
	for _, line := range found[:min(len(found), maxLines)] {
		box, words := line.Box, text.ClipRunes(strings.TrimSpace(line.Text), maxLineRunes)
		if words != "" {
			m.lines = append(m.lines, Line{Text: words, X: box.X, Y: box.Y, Width: box.Width, Height: box.Height})
		}
	}
	var err error
	switch {
	case m.lines != nil:
		row := []any{m.ID, db.JSON[[]Line]{V: m.lines}}
		err = tx.Insert("media_texts (media_id, text_lines)", [][]any{row}, tx.OnConflict()+"text_lines = excluded.text_lines")
	case hadText:
		err = tx.Exec("DELETE FROM media_texts WHERE media_id = ?", m.ID)
	}
	if err != nil {
		return fmt.Errorf("store the text in a picture: %w", err)
	}
	return nil
}

// loadLines gives the media their text. It costs no query in a library that no model has read.
func loadLines(conn db.Conn, media []Medium, locking string) error {
	var read []string
	for i := range media {
		if media[i].Stage(string(recognition.Text)).Version > 0 {
			read = append(read, media[i].ID)
		}
	}
	if read == nil {
		return nil
	}
	query := "SELECT media_id, text_lines FROM media_texts WHERE media_id IN (?)" + locking
	lines, err := db.Map[string, db.JSON[[]Line]](conn, query, read)
	for i := range media {
		media[i].lines = lines[media[i].ID].V
	}
	return err
}

// linesShown is empty from a crop until the picture has been read again, since the text may have been cut away.
func (m *Medium) linesShown() []Line {
	if m.crop == cropping || m.crop == cropped && m.Stage(string(recognition.Text)).State != Done {
		return nil
	}
	return m.lines
}

func (m *Medium) writing() []string {
	var writing []string
	for _, line := range m.linesShown() {
		writing = append(writing, line.Text)
	}
	return writing
}

// TextIn returns the lines that were read in the caller's or a partner's medium, in reading order.
func (l *Library) TextIn(ctx context.Context, caller Caller, mediaID string) (_ []Line, err error) {
	defer fault.While(&err, "reading the text in a picture")
	medium, err := recognisedMedium(l.db.Primary(ctx), caller, mediaID)
	if err != nil {
		return nil, err
	}
	return medium.linesShown(), nil
}

// recognisedMedium reads a medium for what was recognised in it, which is for its owner and their partners.
func recognisedMedium(conn db.Conn, caller Caller, mediaID string) (*Medium, error) {
	media, err := loadGranted(conn, caller, []string{mediaID})
	if err != nil {
		return nil, err
	}
	if len(media) == 0 || !media[0].Grant.People {
		return nil, fault.Missing(string(AMedium))
	}
	return &media[0], nil
}

// ownMedium reads a medium for what only its owner may do.
func ownMedium(conn db.Conn, caller Caller, mediaID string) (*Medium, error) {
	roles, err := Roles(conn, caller, AMedium, []string{mediaID})
	if err != nil {
		return nil, err
	}
	media, err := Load(conn, []string{mediaID})
	if err != nil {
		return nil, err
	}
	if roles[mediaID] < Owner || len(media) == 0 {
		return nil, fault.Missing(string(AMedium))
	}
	return &media[0], nil
}
