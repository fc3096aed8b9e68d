package search

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"albumen/internal/store/db"
)

const (
	// heldBytes has room for the sketches of 1.2 million media. Those of a larger library are partly read for each search.
	heldBytes = 256 << 20
	// heldFor is how long sketches outlast the last search.
	heldFor = 30 * time.Second

	// The collector lets garbage grow as large as what is in use, which would double the cost of the sketches. They have no
	// pointers for it to follow, so while many are held it can run more often for little.
	manyBytes     = 64 << 20
	thriftyGrowth = 25 // percent
)

// Memory holds the sketches of the libraries that are being searched. Every search first reads the stamps of its blocks,
// so it follows other servers' changes, and a restore. The zero value is ready for use.
type Memory struct {
	mu          sync.Mutex
	blocks      map[int64]heldBlock
	bytes       int
	release     *time.Timer
	usualGrowth int // the collector's setting, while it has been replaced
}

type heldBlock struct {
	userID string // whose search read it
	stamp  int64
	sheets []sheet
	bytes  int
}

// stamps returns the stamps of those of the view's blocks that have ever had a sketch.
func (v *View) stamps() (map[int64]int64, error) {
	stamps, err := db.Map[int64, int64](v.Conn,
		"SELECT id, stamp FROM search_blocks"+v.Conn.UseIndex("search_blocks_user")+"WHERE user_id IN (?) AND stamp <> 0", v.Owners())
	if err != nil {
		return nil, fmt.Errorf("read the stamps of the search index: %w", err)
	}
	return stamps, nil
}

// AnySeen reports whether a model has looked at any media of the view's owners.
func (v *View) AnySeen() (bool, error) {
	stamps, err := v.stamps()
	return len(stamps) > 0, err
}

// sheets returns a block's sheets, which the caller must not change. They are at least as new as the stamp.
func (m *Memory) sheets(conn db.Conn, userID string, blockID, stamp int64) ([]sheet, error) {
	m.mu.Lock()
	held := m.blocks[blockID]
	m.mu.Unlock()
	if held.stamp == stamp {
		return held.sheets, nil
	}
	sheets, err := sheetsOf(conn, blockID)
	if err != nil {
		return nil, fmt.Errorf("read sketches: %w", err)
	}
	held = heldBlock{userID: userID, stamp: stamp, sheets: sheets}
	for i := range sheets {
		held.bytes += dimensions + len(sheets[i].sketches)*sketchBytes
	}
	m.hold(blockID, held)
	return sheets, nil
}

// hold makes room at the cost of other users only. A library that pushed out its own blocks would never find one held.
func (m *Memory) hold(blockID int64, block heldBlock) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drop(blockID)
	for otherID, other := range m.blocks {
		if m.bytes+block.bytes <= heldBytes {
			break
		}
		if other.userID != block.userID {
			m.drop(otherID)
		}
	}
	if m.blocks == nil {
		m.blocks = map[int64]heldBlock{}
	}
	if m.bytes+block.bytes <= heldBytes {
		m.blocks[blockID] = block
		m.bytes += block.bytes
	}
	if m.bytes > manyBytes && m.usualGrowth == 0 {
		m.usualGrowth = debug.SetGCPercent(thriftyGrowth)
	}
}

func (m *Memory) drop(blockID int64) {
	m.bytes -= m.blocks[blockID].bytes
	delete(m.blocks, blockID)
}

// used puts off the release.
func (m *Memory) used() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.release == nil {
		m.release = time.AfterFunc(heldFor, m.letGo)
	}
	m.release.Reset(heldFor)
}

func (m *Memory) letGo() {
	const worthReturning = 4 << 20
	m.mu.Lock()
	held := m.bytes
	if m.usualGrowth != 0 {
		debug.SetGCPercent(m.usualGrowth)
	}
	m.blocks, m.bytes, m.usualGrowth = nil, 0, 0
	m.mu.Unlock()
	if held > worthReturning {
		debug.FreeOSMemory() // an idle program might not collect for minutes
	}
}
