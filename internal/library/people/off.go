package people

import (
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// ErrOff refuses a change for a user who has turned people off.
var ErrOff = fault.New(fault.Conflict, "people_off", "You have turned people off. Turn them on in your settings first.")

// Off reports whether a user has turned people off.
func Off(conn db.Conn, userID string) (bool, error) {
	off, err := conn.Exists("SELECT 1 FROM people_off WHERE user_id = ?", userID)
	if err != nil {
		return false, fmt.Errorf("reading whether people are off: %w", err)
	}
	return off, nil
}

// SetOff records the user's choice. While people are off nothing is added, and EraseSome removes what there is.
func SetOff(tx *db.Tx, userID string, off bool) (err error) {
	defer fault.While(&err, "recording whether people are off")
	if off {
		return tx.Exec("INSERT INTO people_off (user_id) VALUES (?)"+tx.KeepExisting("user_id"), userID)
	}
	return tx.Exec("DELETE FROM people_off WHERE user_id = ?", userID)
}

// EraseSome removes a part of a user's people and faces, and reports whether any may be left.
func EraseSome(tx *db.Tx, userID string) (more bool, err error) {
	defer fault.While(&err, "erasing people")
	const atOnce = 1000
	for _, part := range [][2]string{{"people", "id"}, {"faces", "media_id"}, {"face_groups", "id"}} {
		table, key := part[0], part[1]
		keys, err := db.Column[string](tx.Conn, "SELECT "+key+" FROM "+table+" WHERE user_id = ? LIMIT ?", userID, atOnce)
		if err != nil {
			return false, err
		}
		if len(keys) == 0 {
			continue
		}
		if err := tx.Exec("DELETE FROM "+table+" WHERE "+key+" IN (?)", keys); err != nil {
			return false, err
		}
		if len(keys) == atOnce {
			return true, nil
		}
	}
	return false, tx.Exec("DELETE FROM face_rosters WHERE user_id = ?", userID)
}
