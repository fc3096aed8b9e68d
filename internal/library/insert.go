package library

import (
	"math"

	"albumen/internal/store/db"
)

// Insert adds finished media as they are, for generated libraries. It charges no quota and writes no event.
func Insert(tx *db.Tx, media []Medium) error {
	changes := make([]change, len(media))
	for i := range media {
		media[i].edition = math.MaxInt32 // there is no original that a stage could read
		changes[i].after = &media[i]
	}
	return save(tx, changes)
}
