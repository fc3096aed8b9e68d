#pragma once
#include <stdint.h>

enum {
	LOOKAHEAD = 11,    // bits that index a table
	MAX_BLOCKS = 10,   // in a unit, by the standard
	END_OF_BLOCK = 64, // as a step, it leaves any block
	// One unit reads at most 64 symbols of 27 bits for each block, and the reader looks 16 bytes ahead.
	STREAM_PADDING = MAX_BLOCKS * 64 * 27 / 8 + 32,
};

// What the next LOOKAHEAD bits hold: one or two coefficients. Steps count from the last one stored.
// A lone coefficient is both the first and the second. The low bits of the second may lie further on, to be added.
typedef struct {
	uint8_t first_length, shift; // the shift is 64 less the length of both
	uint8_t first_step, step;
	int16_t first_value, value;
} shortcut;

typedef struct {
	uint8_t lengths[1 << LOOKAHEAD]; // of the shortcuts, or zero for none; apart, because each lookup waits for the last one's
	shortcut shortcuts[1 << LOOKAHEAD];
	uint16_t symbols[1 << 16]; // by the next 16 bits: the code's length << 8 | its symbol, or zero
} code_table;

// One of the blocks that make up a unit (an MCU), and where its pixels go.
typedef struct {
	int component, dc_table, ac_table;
	int width, height;        // what its 8 × 8 pixels shrink to
	long offset;              // of its corner in the first unit
	long stride, unit_width, unit_height; // in the plane
	float quantisers[64];     // in zigzag order
} block_plan;

typedef struct {
	int units_across, units_down, restart_interval, block_count;
	block_plan blocks[MAX_BLOCKS];
	float cosines[9][8][8]; // by size, pixel and frequency
	code_table tables[4];   // two of DC, then two of AC
} scan_plan;

// Returns 0 for a damaged stream. `ends` holds where each run of units between restarts ends.
int decode_scan(const scan_plan *plan, const uint8_t *stream, const int64_t *ends, uint8_t *y, uint8_t *cb, uint8_t *cr);
