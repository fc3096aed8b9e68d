package likeness

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// Hashes sum a picture up in 64 bits, once for each quarter turn. Those of a copy differ in few bits, so they find what to Compare.
type Hashes [4]uint64

const waves = 8 // in each direction, which gives the 64 bits

var cosines = func() (table [waves][edge]float32) {
	for wave := range table {
		for i := range edge {
			table[wave][i] = float32(math.Cos(math.Pi / edge * float64(wave) * (float64(i) + 0.5)))
		}
	}
	return table
}()

// Hashes has one bit for each of the picture's longest waves, which is set if that wave is clearly positive.
func (f *Fingerprint) Hashes() (hashes Hashes) {
	var rows [edge][waves]float32
	for i, value := range f.Light {
		for u := range waves {
			rows[i/edge][u] += float32(value) * cosines[u][i%edge]
		}
	}
	var amplitudes, sizes [waves * waves]float32
	for i := 1; i < len(amplitudes); i++ { // the first is only the mean
		for y := range edge {
			amplitudes[i] += rows[y][i%waves] * cosines[i/waves][y]
		}
		sizes[i] = max(amplitudes[i], -amplitudes[i])
	}
	// A symmetric picture has many waves of no size, whose signs would be noise.
	slices.Sort(sizes[:])
	threshold := sizes[len(sizes)/2]/8 + edge*edge/50
	for turn := range hashes {
		var turned [waves * waves]float32
		for i, amplitude := range amplitudes {
			if amplitude > threshold {
				hashes[turn] |= 1 << i
			}
			// A quarter turn swaps a wave's directions, and mirrors it in one of them.
			u, v := i%waves, i/waves
			turned[u*waves+v] = amplitude * float32(1-2*(v%2))
		}
		amplitudes = turned
	}
	return hashes
}

// Bytes is the form in which hashes are stored.
func (h Hashes) Bytes() (data []byte) {
	for _, hash := range h {
		data = binary.BigEndian.AppendUint64(data, hash)
	}
	return data
}

// ParseHashes is the reverse of Bytes.
func ParseHashes(data []byte) (h Hashes) {
	for i := range min(len(h), len(data)/8) {
		h[i] = binary.BigEndian.Uint64(data[8*i:])
	}
	return h
}

const (
	// Two hashes that differ in at most farthest bits have a quarter in which they differ in at most one.
	quarters = 4
	farthest = 2*quarters - 1
	// crowd bounds the work for a hash that thousands of pictures nearly share, such as the frames of a time-lapse.
	crowd = 256
)

// Index finds near hashes by looking up their quarters, so it never compares all pairs.
type Index struct{ byQuarter [quarters]buckets }

// buckets holds all hashes in the order of one of their quarters.
type buckets struct {
	starts []int32 // by that quarter's value
	hashes []uint64
	owners []int32
}

func quarterOf(hash uint64, quarter int) int { return int(uint16(hash >> (16 * quarter))) }

// NewIndex indexes pictures by their positions in the list.
func NewIndex(pictures []Hashes) *Index {
	index := &Index{}
	for quarter := range quarters {
		b := buckets{make([]int32, 1<<16+1), make([]uint64, 4*len(pictures)), make([]int32, 4*len(pictures))}
		for _, hashes := range pictures {
			for _, hash := range hashes {
				b.starts[quarterOf(hash, quarter)]++
			}
		}
		for value := 1; value < len(b.starts); value++ {
			b.starts[value] += b.starts[value-1]
		}
		// Each count is now its bucket's end, and moves to its start as the bucket is filled from behind.
		for owner, hashes := range pictures {
			for _, hash := range hashes {
				start := &b.starts[quarterOf(hash, quarter)]
				*start--
				b.hashes[*start], b.owners[*start] = hash, int32(owner)
			}
		}
		index.byQuarter[quarter] = b
	}
	return index
}

// Match is an indexed picture, and in how many bits it differs.
type Match struct{ Position, Distance int }

// Near returns at most so many of the pictures whose hashes are close to a picture's, the closest first.
func (x *Index) Near(picture Hashes, most int) (found []Match) {
	hash := picture[0]
	for quarter := range quarters {
		b, value := &x.byQuarter[quarter], quarterOf(hash, quarter)
		for flipped := range 17 {
			bucket := value ^ (1<<flipped)>>1 // itself first, and then with each bit flipped
			start := int(b.starts[bucket])
			for i, other := range b.hashes[start:min(int(b.starts[bucket+1]), start+crowd)] {
				if distance := bits.OnesCount64(hash ^ other); distance <= farthest {
					found = keepClosest(found, Match{int(b.owners[start+i]), distance}, most)
				}
			}
		}
	}
	return found
}

func keepClosest(found []Match, match Match, most int) []Match {
	if len(found) == most && found[most-1].Distance <= match.Distance {
		return found
	}
	if slices.ContainsFunc(found, func(m Match) bool { return m.Position == match.Position }) {
		return found
	}
	at := len(found)
	for at > 0 && found[at-1].Distance > match.Distance {
		at--
	}
	found = slices.Insert(found, at, match)
	return found[:min(len(found), most)]
}
