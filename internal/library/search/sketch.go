package search

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"albumen/internal/store/db"
)

// A million vectors are too many to read for a search. So each has a sketch of a quarter of its size, with two bits for each
// component, from which its cosine with a query can be estimated by counting bits. Only the best by that estimate are read whole.

const (
	slotsPerSheet = 64 // a sheet is rewritten for every photo, so it is much smaller than a block
	planeWords    = dimensions / 64
	sketchBytes   = 1 + 4 + 2*planeWords*8

	// The levels that round a normal distribution best lie this many standard deviations apart.
	stepOfFourLevels    = 0.9957
	stepOfSixteenLevels = 0.3352
)

// plane has one bit of each component's level.
type plane [planeWords]uint64

// sheet holds the sketches of some neighbouring slots. They tell how each vector differs from the mean of them all,
// which is more exact than sketching the vectors themselves, since all pictures have much in common.
type sheet struct {
	first    slotID
	mean     rounded
	sketches []sketch
}

type sketch struct {
	low, high plane
	step      float32 // the distance between two levels
	levelSum  uint16
	offset    uint8 // of its slot from the sheet's first
}

func (s slotID) sheet() slotID { return s &^ (slotsPerSheet - 1) }

// sketchAround derives afresh the sheets that hold the slots.
func sketchAround(tx *db.Tx, slots []slotID) error {
	sheets, blockIDs := map[slotID]bool{}, map[int64]bool{}
	for _, at := range slots {
		sheets[at.sheet()], blockIDs[at.block()] = true, true
	}
	for first := range sheets {
		if err := saveSheet(tx, first); err != nil {
			return fmt.Errorf("sketch vectors: %w", err)
		}
	}
	for blockID := range blockIDs {
		// A counter could come round to the same number again after a restore.
		if err := tx.Exec("UPDATE search_blocks SET stamp = ? WHERE id = ?", rand.Int64(), blockID); err != nil {
			return fmt.Errorf("stamp a block of the search index: %w", err)
		}
	}
	return nil
}

func inSheet(first slotID) db.Match {
	return db.Match{SQL: "s.id BETWEEN ? AND ?", Args: []any{first, first + slotsPerSheet - 1}}
}

func saveSheet(tx *db.Tx, first slotID) error {
	var offsets []uint8
	vectors := make([]rounded, 0, slotsPerSheet)
	err := eachVector(tx.Conn, inSheet(first), func(at slotID, vector *rounded) {
		offsets, vectors = append(offsets, uint8(at-first)), append(vectors, *vector)
	})
	if err != nil {
		return err
	}
	if len(vectors) == 0 {
		return tx.Exec("DELETE FROM search_sketches WHERE id = ?", first)
	}
	mean := meanOf(vectors)
	stored := slices.Clone(mean[:])
	for i := range vectors {
		stored = sketchOf(&vectors[i], mean, offsets[i]).appendTo(stored)
	}
	return tx.Insert("search_sketches (id, version, sketches)", [][]any{{first, ContentVersion, stored}},
		tx.OnConflict()+"version = excluded.version, sketches = excluded.sketches")
}

func meanOf(vectors []rounded) *rounded {
	var sums [dimensions]int
	for v := range vectors {
		for i := range sums {
			sums[i] += int(int8(vectors[v][i]))
		}
	}
	var mean rounded
	for i, sum := range sums {
		mean[i] = byte(int8(sum / len(vectors)))
	}
	return &mean
}

func sketchOf(vector, mean *rounded, offset uint8) *sketch {
	var difference [dimensions]float32
	var squares float32
	for i := range difference {
		difference[i] = vector.at(i) - mean.at(i)
		squares += difference[i] * difference[i]
	}
	s := &sketch{offset: offset}
	if squares == 0 {
		return s
	}
	perStep := 1 / (stepOfFourLevels * float32(math.Sqrt(float64(squares/dimensions))))
	var agreement float32
	for i, value := range difference {
		level := min(max(int(value*perStep+2), 0), 3)
		s.low[i/64] |= uint64(level&1) << (i % 64)
		s.high[i/64] |= uint64(level>>1) << (i % 64)
		agreement += value * (float32(level) - 1.5)
	}
	s.step = squares / agreement / byteScale // with this step, the estimates are right on average
	return s
}

func (s *sketch) appendTo(stored []byte) []byte {
	stored = append(stored, s.offset)
	stored = binary.LittleEndian.AppendUint32(stored, math.Float32bits(s.step))
	for i := range planeWords {
		stored = binary.LittleEndian.AppendUint64(stored, s.low[i])
		stored = binary.LittleEndian.AppendUint64(stored, s.high[i])
	}
	return stored
}

func (s *sketch) read(stored []byte) {
	s.offset = stored[0] % slotsPerSheet
	s.step = math.Float32frombits(binary.LittleEndian.Uint32(stored[1:]))
	for i := range planeWords {
		s.low[i] = binary.LittleEndian.Uint64(stored[5+16*i:])
		s.high[i] = binary.LittleEndian.Uint64(stored[13+16*i:])
		s.levelSum += uint16(bits.OnesCount64(s.low[i]) + 2*bits.OnesCount64(s.high[i]))
	}
}

// Scan implements sql.Scanner.
func (s *sheet) Scan(column any) error {
	stored, _ := column.([]byte)
	if len(stored) < dimensions || (len(stored)-dimensions)%sketchBytes != 0 {
		return fmt.Errorf("the search index has a sheet of %d bytes", len(stored))
	}
	copy(s.mean[:], stored)
	s.sketches = make([]sketch, (len(stored)-dimensions)/sketchBytes)
	for i := range s.sketches {
		s.sketches[i].read(stored[dimensions+i*sketchBytes:])
	}
	return nil
}

func sheetsOf(conn db.Conn, blockID int64) ([]sheet, error) {
	return db.All(conn, func(s *sheet) []any { return []any{&s.first, s} },
		"SELECT id, sketches FROM search_sketches WHERE id BETWEEN ? AND ? AND version = ?",
		slotIn(blockID, 0), slotIn(blockID, slotsPerBlock-1), ContentVersion)
}

// probe is a query's direction in sixteen levels, to hold against sketches.
type probe struct {
	planes   [planeWords][4]uint64
	step     float32
	levelSum float32
}

func probeOf(d *Direction) *probe {
	p := &probe{step: stepOfSixteenLevels / float32(math.Sqrt(dimensions))}
	for i, component := range d {
		level := min(max(int(component/p.step+8), 0), 15)
		for bit := range 4 {
			p.planes[i/64][bit] |= uint64(level>>bit&1) << (i % 64)
		}
		p.levelSum += float32(level)
	}
	return p
}

// beyondMean estimates by how much a vector's cosine with the query exceeds that of its sheet's mean.
func (p *probe) beyondMean(s *sketch) float32 {
	products := 0
	for i := range planeWords {
		q, low, high := &p.planes[i], s.low[i], s.high[i]
		products += bits.OnesCount64(low&q[0]) +
			2*(bits.OnesCount64(low&q[1])+bits.OnesCount64(high&q[0])) +
			4*(bits.OnesCount64(low&q[2])+bits.OnesCount64(high&q[1])) +
			8*(bits.OnesCount64(low&q[3])+bits.OnesCount64(high&q[2])) +
			16*bits.OnesCount64(high&q[3])
	}
	// The levels count from the lowest, whereas zero lies in their middle: at 1.5 in a sketch, and at 7.5 in a probe.
	centred := float32(products) - 7.5*float32(s.levelSum) - 1.5*p.levelSum + dimensions*1.5*7.5
	return centred * s.step * p.step
}
