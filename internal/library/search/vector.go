package search

import (
	"fmt"
	"math"
	"math/rand/v2"

	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

// ContentVersion is that of the stored vectors. Raise it with a new model, and every medium is looked at again.
const ContentVersion = 1

const (
	dimensions = recognition.ContentDimensions
	// byteScale turns a component of a Direction into a signed byte. Hardly any is larger than 0.2.
	byteScale = 127 / 0.2
)

// Direction is a vector of length 1 that was turned so that its length is spread evenly over its components.
// A model's own vectors have a few large components, and would lose the small ones in rounding. Turning keeps every cosine.
type Direction [dimensions]float32

// DirectionOf turns a model's vector. The stored vectors depend on this very rotation.
func DirectionOf(vector recognition.Vector) *Direction {
	const rounds, stretch = 2, 256
	var d Direction
	copy(d[:], vector)
	signs := rand.NewPCG(1, 1) //nolint:gosec // it must give the same signs every time
	for range rounds {
		var dealt Direction
		for i, component := range d {
			if signs.Uint64()&1 == 1 {
				component = -component
			}
			dealt[i%(dimensions/stretch)*stretch+i/(dimensions/stretch)] = component
		}
		for first := 0; first < dimensions; first += stretch {
			hadamard(dealt[first : first+stretch])
		}
		d = dealt
	}
	return &d
}

// hadamard mixes every value into every other, and keeps the length. Their number must be a power of two.
func hadamard(values []float32) {
	for half := 1; half < len(values); half *= 2 {
		for first := 0; first < len(values); first += 2 * half {
			for i := first; i < first+half; i++ {
				a, b := values[i], values[i+half]
				values[i], values[i+half] = (a+b)/math.Sqrt2, (a-b)/math.Sqrt2
			}
		}
	}
}

// rounded is a Direction as it is stored, with a signed byte for each component.
type rounded [dimensions]byte

func roundedOf(d *Direction) *rounded {
	var r rounded
	for i, component := range d {
		r[i] = byte(int8(min(max(math.Round(float64(component)*byteScale), -127), 127)))
	}
	return &r
}

func (r *rounded) at(i int) float32 { return float32(int8(r[i])) }

// Scan implements sql.Scanner.
func (r *rounded) Scan(column any) error {
	stored, _ := column.([]byte)
	if len(stored) != len(r) {
		return fmt.Errorf("a stored vector has %d bytes", len(stored))
	}
	copy(r[:], stored)
	return nil
}

func (d *Direction) cosine(r *rounded) float32 {
	// Four sums let the processor work on four components at once.
	var a, b, c, e float32
	for i := 0; i <= dimensions-4; i += 4 {
		a += d[i] * r.at(i)
		b += d[i+1] * r.at(i+1)
		c += d[i+2] * r.at(i+2)
		e += d[i+3] * r.at(i+3)
	}
	return (a + b + c + e) / byteScale
}

// SaveVectors stores what some of one user's media show. A nil vector removes what was stored.
func SaveVectors(tx *db.Tx, byMedium map[string]recognition.Vector) error {
	var mediaIDs []string
	var rows [][]any
	for mediaID, vector := range byMedium {
		mediaIDs = append(mediaIDs, mediaID)
		if vector != nil {
			rows = append(rows, []any{mediaID, ContentVersion, roundedOf(DirectionOf(vector))[:]})
		}
	}
	if err := deleteAmong(tx, "media_vectors", "media_id", mediaIDs); err != nil {
		return fmt.Errorf("remove earlier vectors: %w", err)
	}
	if err := tx.Insert("media_vectors (media_id, version, content)", rows, ""); err != nil {
		return fmt.Errorf("store vectors: %w", err)
	}
	slots, err := db.Column[slotID](tx.Conn, "SELECT id FROM search_slots WHERE media_id IN (?)", mediaIDs)
	if err != nil {
		return fmt.Errorf("find the slots of media: %w", err)
	}
	return sketchAround(tx, slots)
}

// DirectionShown returns what a medium shows, or nil if the current model hasn't looked at it.
func DirectionShown(conn db.Conn, mediaID string) (*Direction, error) {
	stored, err := db.Value[rounded](conn, "SELECT content FROM media_vectors WHERE media_id = ? AND version = ?", mediaID, ContentVersion)
	if db.IsNoRows(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read a medium's vector: %w", err)
	}
	var d Direction
	for i := range d {
		d[i] = stored.at(i) / byteScale
	}
	return &d, nil
}

// eachVector visits the vectors in the slots that match, whose table is named s. A vector is visit's own only until it returns.
func eachVector(conn db.Conn, slots db.Match, visit func(slotID, *rounded)) error {
	var at slotID
	var vector rounded
	where := slots.And("v.media_id = s.media_id AND v.version = ?", ContentVersion)
	err := conn.Each(func(row db.Scanner) error {
		if err := row.Scan(&at, &vector); err != nil {
			return err
		}
		visit(at, &vector)
		return nil
	}, "SELECT s.id, v.content FROM search_slots s"+conn.ThenJoin()+"media_vectors v WHERE "+where.SQL, where.Args...)
	if err != nil {
		return fmt.Errorf("read vectors: %w", err)
	}
	return nil
}
