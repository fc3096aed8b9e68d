package people

import (
	"encoding/binary"
	"iter"
	"math"
	"math/bits"

	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// A new face is compared with the groups in its user's roster, which has a fixed number of seats. So it costs the same however
// large the library is. The roster is read from the database for each medium: no server holds it, and all see the same.
const (
	seatsPerPage = 64
	rosterPages  = 256
)

// A seat holds a group's ID, its model, how many clear faces it has, the turn at which it last changed, and its mean.
const (
	modelAt  = id.Length
	clearAt  = modelAt + 2
	turnAt   = clearAt + 2
	meanAt   = turnAt + 4
	seatSize = meanAt + dimensions
)

type seat []byte

func (s seat) free() bool      { return s[0] == 0 }
func (s seat) groupID() []byte { return s[:modelAt] }
func (s seat) model() int      { return int(binary.LittleEndian.Uint16(s[modelAt:])) }
func (s seat) clear() int      { return int(binary.LittleEndian.Uint16(s[clearAt:])) }
func (s seat) turn() uint32    { return binary.LittleEndian.Uint32(s[turnAt:]) }
func (s seat) mean() vector    { return vector(s[meanAt:]) }

type roster struct {
	pages   [][]byte
	changed map[int]bool
	room    int // the most pages
}

func readRoster(conn db.Conn, userID string) (*roster, error) {
	pages, err := db.Column[[]byte](conn, "SELECT seats FROM face_rosters WHERE user_id = ? ORDER BY page", userID)
	return &roster{pages: pages, changed: map[int]bool{}, room: rosterPages}, err
}

func (r *roster) write(tx *db.Tx, userID string) error {
	var rows [][]any
	for page := range r.changed {
		rows = append(rows, []any{userID, page, r.pages[page]})
	}
	return tx.Insert("face_rosters (user_id, page, seats)", rows, tx.OnConflict()+"seats = excluded.seats")
}

// seats yields each seat with the number of its page.
func (r *roster) seats() iter.Seq2[int, seat] {
	return func(yield func(int, seat) bool) {
		for number, page := range r.pages {
			for at := 0; at+seatSize <= len(page); at += seatSize {
				if !yield(number, page[at:at+seatSize]) {
					return
				}
			}
		}
	}
}

// put seats a group, or brings its seat up to date. A full roster gives up the seat with the weakest claim.
func (r *roster) put(g *group) {
	var own, weakest seat
	var ownPage, weakestPage int
	var weakestClaim uint64
	var lastTurn uint32
	for page, s := range r.seats() {
		if string(s.groupID()) == g.id {
			own, ownPage = s, page
		}
		if claim := r.claimOf(s); weakest == nil || claim < weakestClaim {
			weakest, weakestPage, weakestClaim = s, page, claim
		}
		lastTurn = max(lastTurn, s.turn())
	}
	switch {
	case own != nil:
	case len(r.pages) == r.room || weakest != nil && weakest.free():
		own, ownPage = weakest, weakestPage
	default:
		r.pages = append(r.pages, make([]byte, seatsPerPage*seatSize))
		ownPage = len(r.pages) - 1
		own = r.pages[ownPage][:seatSize]
	}
	copy(own, g.id)
	binary.LittleEndian.PutUint16(own[modelAt:], uint16(g.model))
	binary.LittleEndian.PutUint16(own[clearAt:], uint16(min(g.clear, math.MaxUint16)))
	binary.LittleEndian.PutUint32(own[turnAt:], lastTurn+1)
	copy(own.mean(), g.mean())
	r.changed[ownPage] = true
}

// claimOf is the turn at which a group last changed, plus a credit for its size. So passers-by go first, and someone
// who was often seen goes only once the roster has filled many times over without them. A free seat has no claim.
func (r *roster) claimOf(s seat) uint64 {
	doublings := uint64(bits.Len(uint(s.clear())))
	return uint64(s.turn()) + doublings*doublings*doublings*uint64(r.room*seatsPerPage)
}

func (r *roster) remove(groupID string) {
	for page, s := range r.seats() {
		if string(s.groupID()) == groupID {
			clear(s)
			r.changed[page] = true
			return
		}
	}
}
