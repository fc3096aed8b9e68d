package search

import (
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"fmt"
	"iter"
	"math/bits"
	"time"

	"albumen/internal/library/places"
	"albumen/internal/store/db"
)

const (
	slotBits      = 10
	slotsPerBlock = 1 << slotBits
	bitmapBytes   = slotsPerBlock / 8
	markBytes     = 16
)

// slotID is a block's ID followed by a slot in it.
type slotID int64

func (s slotID) block() int64 { return int64(s) >> slotBits }
func (s slotID) slot() int    { return int(s) & (slotsPerBlock - 1) }

func slotIn(blockID int64, slot int) slotID { return slotID(blockID<<slotBits | int64(slot)) }

func monthOf(taken int64) int {
	year, month, _ := time.UnixMicro(taken).UTC().Date()
	return year*100 + int(month)
}

// slotSet is some of a block's slots. It is stored as a list while that is shorter than the bitmap.
type slotSet [slotsPerBlock / 64]uint64

func (s *slotSet) add(slot int)      { s[slot/64] |= 1 << (slot % 64) }
func (s *slotSet) remove(slot int)   { s[slot/64] &^= 1 << (slot % 64) }
func (s *slotSet) has(slot int) bool { return s[slot/64]&(1<<(slot%64)) != 0 }
func (s *slotSet) empty() bool       { return *s == slotSet{} }

func (s *slotSet) addAll(other *slotSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *slotSet) removeAll(other *slotSet) {
	for i := range s {
		s[i] &^= other[i]
	}
}

func (s *slotSet) keepOnly(other *slotSet) {
	for i := range s {
		s[i] &= other[i]
	}
}

// firstFree is slotsPerBlock if there is none.
func (s *slotSet) firstFree() int {
	for i, word := range s {
		if ^word != 0 {
			return i*64 + bits.TrailingZeros64(^word)
		}
	}
	return slotsPerBlock
}

func (s *slotSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Value implements driver.Valuer.
func (s *slotSet) Value() (driver.Value, error) {
	stored := []byte{}
	for slot := range s.all() {
		stored = binary.LittleEndian.AppendUint16(stored, uint16(slot))
		if len(stored) == bitmapBytes {
			return binary.Append(stored[:0], binary.LittleEndian, s[:])
		}
	}
	return stored, nil
}

// Scan implements sql.Scanner.
func (s *slotSet) Scan(column any) error {
	stored, ok := column.([]byte)
	*s = slotSet{}
	if !ok {
		return fmt.Errorf("the search index has a %T for a set of slots", column)
	}
	if len(stored) == bitmapBytes {
		_, err := binary.Decode(stored, binary.LittleEndian, s[:])
		return err
	}
	for ; len(stored) >= 2; stored = stored[2:] {
		s.add(int(binary.LittleEndian.Uint16(stored)) % slotsPerBlock)
	}
	return nil
}

// marks holds the capture time and the position of each slot of a block. A free slot keeps its last.
type marks []byte

func (m marks) has(slot int) bool { return len(m) >= (slot+1)*markBytes }

func (m marks) at(slot int) (taken int64, point places.Point) {
	mark := m[slot*markBytes:]
	at := places.Point{Y: binary.LittleEndian.Uint32(mark[8:]), X: binary.LittleEndian.Uint32(mark[12:])}
	return int64(binary.LittleEndian.Uint64(mark)), at
}

func (m marks) with(slot int, d *Document) marks {
	if !m.has(slot) {
		m = append(m, make([]byte, (slot+1)*markBytes-len(m))...)
	}
	mark := m[slot*markBytes:]
	binary.LittleEndian.PutUint64(mark, uint64(d.Taken))
	binary.LittleEndian.PutUint32(mark[8:], d.Point.Y)
	binary.LittleEndian.PutUint32(mark[12:], d.Point.X)
	return m
}

// readMarks calls visit for each block. The marks are its own only until it returns.
func readMarks(conn db.Conn, blockIDs []int64, visit func(blockID int64, m marks)) error {
	if len(blockIDs) == 0 {
		return nil
	}
	among := db.In("block_id", blockIDs)
	return conn.Each(func(row db.Scanner) error {
		var blockID int64
		var stored sql.RawBytes
		err := row.Scan(&blockID, &stored)
		visit(blockID, marks(stored))
		return err
	}, "SELECT block_id, marks FROM search_marks WHERE "+among.SQL, among.Args...)
}
