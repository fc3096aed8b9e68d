package picture

// arenaSize holds all that an ordinary photo needs.
var arenaSize = 64 << 20

// LimitArena makes the block of Borrow smaller, for a process with little memory. Call it before the first Borrow.
func LimitArena(size int) { arenaSize = min(arenaSize, size) }

// arena is nil outside of Borrow.
var arena, spareArena []byte

// Borrow serves planes and buffers from one block of memory, which the next Borrow reuses, until giveBack is called.
// The collector would return such large pieces to the system, and faulting them in again costs a sixth of a render.
// It is for a process that works on one picture at a time, and keeps none of them.
func Borrow() (giveBack func()) {
	if spareArena == nil {
		spareArena = make([]byte, arenaSize)
	}
	arena = spareArena
	return func() { arena = nil }
}

// Buffer returns bytes that are all zero, so that nothing of one picture can show in another.
func Buffer(size int) []byte {
	aligned := (size + 63) &^ 63
	if aligned > len(arena) {
		return make([]byte, size)
	}
	buffer := arena[:size:size]
	arena = arena[aligned:]
	clear(buffer)
	return buffer
}
