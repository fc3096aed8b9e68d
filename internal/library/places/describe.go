package places

import "albumen/internal/store/db"

// Tables holds the map.
var Tables = []string{"map_pins", "map_cells", "map_places"}

// Describe adds what the map shows. Any medium that is on it will do as a cover.
func Describe(conn db.Conn, digest *db.Digest) error {
	const covered = "(user_id, cover_id) IN (SELECT user_id, media_id FROM map_pins)"
	return digest.AddRows(conn,
		"SELECT user_id, place_id, y, x, media_id FROM map_pins",
		"SELECT user_id, level, y, x, total, sum_y, sum_x, "+covered+" FROM map_cells",
		"SELECT user_id, place_id, place, total, "+covered+" FROM map_places")
}
