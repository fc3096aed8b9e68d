// Decodes the scan of a baseline JPEG straight to a smaller size. The plan is checked; the stream is not trusted.
#include "scan.h"

#include <string.h>

#include "../picture/vectorised.h"

// Units are transformed LANES at a time, with each in its own lane of the vectors.
enum { LANES = 16, POSITIONS = 64 + 16 + END_OF_BLOCK };
typedef int16_t coefficients[POSITIONS][LANES]; // in zigzag order; what lies past 63 is never read

static const uint8_t zigzag[8][8] = {
	{0, 1, 5, 6, 14, 15, 27, 28},     {2, 4, 7, 13, 16, 26, 29, 42},    {3, 8, 12, 17, 25, 30, 41, 43},
	{9, 11, 18, 24, 31, 40, 44, 53},  {10, 19, 23, 32, 39, 45, 52, 54}, {20, 22, 33, 38, 46, 51, 55, 60},
	{21, 34, 37, 47, 50, 56, 59, 61}, {35, 36, 48, 49, 57, 58, 62, 63},
};

// The top `count` bits are unread, and come before `next`.
typedef struct {
	const uint8_t *next;
	uint64_t bits, count;
} reader;

// Tops up to at least 56 bits, without a branch.
INLINED void refill(reader *r) {
	uint64_t word;
	memcpy(&word, r->next, sizeof word);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	word = __builtin_bswap64(word);
#endif
	r->bits |= word >> r->count;
	r->next += (63 - r->count) >> 3;
	r->count |= 56;
}

INLINED void skip(reader *r, unsigned length) { r->bits <<= length, r->count -= length; }

// Returns a shortcut's second value, with those of its bits that didn't fit in the index.
INLINED int whole_value(const reader *r, const shortcut *s) {
	return s->value + ((r->bits & (UINT64_MAX >> LOOKAHEAD)) >> s->shift);
}

// Reads a symbol whose low four bits give the size of the number after it. Returns -1 for a code not in the table.
INLINED int read_slowly(reader *r, const code_table *table, int *value) {
	unsigned entry = table->symbols[r->bits >> 48], size = entry & 15;
	skip(r, entry >> 8);
	int negative = ~(int64_t)r->bits >> 63;
	*value = (int)(r->bits >> 1 >> (63 - size)) - (negative & ((1 << size) - 1));
	skip(r, size);
	return entry ? (int)(entry & 255) : -1;
}

// Lookups are indexed before a refill, which keeps it off the chain of dependent instructions. Enough bits are
// left for that: a symbol and its number take at most 27 of the 56.
INLINED int read_block(reader *r, const code_table *dc, const code_table *ac, int16_t *previous, int16_t *lane) {
	int value;
	uint64_t index = r->bits >> (64 - LOOKAHEAD);
	refill(r);
	if (__builtin_expect(dc->lengths[index] != 0, 1)) {
		value = whole_value(r, &dc->shortcuts[index]);
		skip(r, dc->lengths[index]);
	} else if (read_slowly(r, dc, &value) < 0) {
		return 0;
	}
	lane[0] = *previous += value;
	for (long at = 0; at < 63;) {
		index = r->bits >> (64 - LOOKAHEAD);
		refill(r);
		unsigned length = ac->lengths[index];
		if (__builtin_expect(!length, 0)) {
			int symbol = read_slowly(r, ac, &value);
			if (symbol < 0) return 0;
			at += symbol ? (symbol >> 4) + 1 : END_OF_BLOCK;
			lane[at * LANES] = value;
			continue;
		}
		const shortcut *s = &ac->shortcuts[index];
		long first = at + s->first_step;
		lane[first * LANES] = s->first_value;
		at += s->step;
		lane[at * LANES] = whole_value(r, s);
		if (at >= 63) {
			skip(r, first == 63 ? s->first_length : length); // if the first fills the block, the second is the next one's
			break;
		}
		skip(r, length);
	}
	return 1;
}

// The inverse transform of only the lowest width × height frequencies gives the block at that size.
INLINED void transform_at(int width, const scan_plan *plan, const block_plan *block, coefficients in, uint8_t *out, int lanes) {
	int height = block->height;
	float rows[8][8][LANES]; // by vertical frequency and column
	for (int v = 0; v < height; v++) {
		for (int i = 0; i < LANES; i++) {
			float sums[8] = {0};
#pragma GCC unroll 8
			for (int u = 0; u < width; u++) {
				float amplitude = in[zigzag[v][u]][i] * block->quantisers[zigzag[v][u]];
#pragma GCC unroll 8
				for (int x = 0; x < width; x++) sums[x] += amplitude * plan->cosines[width][x][u];
			}
#pragma GCC unroll 8
			for (int x = 0; x < width; x++) rows[v][x][i] = sums[x];
		}
	}
	typedef float floats __attribute__((vector_size(32), aligned(4), may_alias));
	typedef int32_t ints __attribute__((vector_size(32)));
	typedef uint32_t words __attribute__((vector_size(32)));
	for (int y = 0; y < height; y++, out += block->stride) {
		for (int first = 0; first < lanes; first += 8) {
			floats sums[8];
#pragma GCC unroll 8
			for (int x = 0; x < width; x++) sums[x] = (floats){0} + 128.5f;
			for (int v = 0; v < height; v++) {
#pragma GCC unroll 8
				for (int x = 0; x < width; x++) sums[x] += *(floats *)&rows[v][x][first] * plan->cosines[height][y][v];
			}
			words packed[2] = {{0}, {0}}; // four pixels of a row to each
#pragma GCC unroll 8
			for (int x = 0; x < width; x++) {
				ints pixel = __builtin_convertvector(sums[x], ints);
				pixel = ((pixel & (pixel > 0)) | (pixel > 255)) & 255;
				packed[x / 4] |= (words)pixel << (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 8 * (x % 4) : 24 - 8 * (x % 4));
			}
			long step = block->unit_width;
			uint8_t *to = out + first * step;
			for (int i = 0; i < 8 && first + i < lanes; i++, to += step) {
				uint32_t left = packed[0][i], right = packed[1][i];
				memcpy(to, &left, width < 4 ? width : 4);
				if (width > 4) memcpy(to + 4, &right, width - 4);
			}
		}
	}
}

VECTORISED static void transform(const scan_plan *plan, const block_plan *block, coefficients in, uint8_t *out, int lanes) {
	switch (block->width) {
#define AT(width) case width: transform_at(width, plan, block, in, out, lanes); break;
		AT(1) AT(2) AT(3) AT(4) AT(5) AT(6) AT(7) AT(8)
	}
	memset(in, 0, (zigzag[block->height - 1][block->width - 1] + 1) * sizeof in[0]);
}

VECTORISED int decode_scan(const scan_plan *plan, const uint8_t *stream, const int64_t *ends, uint8_t *y, uint8_t *cb, uint8_t *cr) {
	uint8_t *planes[] = {y, cb, cr};
	_Alignas(64) coefficients batch[MAX_BLOCKS] = {0};
	int16_t previous[3] = {0};
	const code_table *dc[MAX_BLOCKS], *ac[MAX_BLOCKS];
	for (int b = 0; b < plan->block_count; b++) dc[b] = &plan->tables[plan->blocks[b].dc_table], ac[b] = &plan->tables[plan->blocks[b].ac_table];
	reader r = {stream, 0, 0};
	refill(&r);
	long until_restart = plan->restart_interval, until_end = (long)plan->units_across * plan->units_down;
	for (int row = 0; row < plan->units_down; row++) {
		for (int column = 0; column < plan->units_across; column += LANES) {
			int lanes = plan->units_across - column < LANES ? plan->units_across - column : LANES;
			for (int lane = 0; lane < lanes; lane++) {
				for (int b = 0; b < plan->block_count; b++) {
					if (!read_block(&r, dc[b], ac[b], &previous[plan->blocks[b].component], (int16_t *)batch[b] + lane)) return 0;
				}
				long used = r.next - stream - r.count / 8;
				if (used > *ends) return 0;
				if (--until_end > 0 && --until_restart == 0) {
					if (used != *ends) return 0;
					r = (reader){stream + *ends++, 0, 0};
					refill(&r);
					memset(previous, 0, sizeof previous);
					until_restart = plan->restart_interval;
				}
			}
			for (int b = 0; b < plan->block_count; b++) {
				const block_plan *block = &plan->blocks[b];
				long corner = block->offset + row * block->unit_height * block->stride + column * block->unit_width;
				transform(plan, block, batch[b], planes[block->component] + corner, lanes);
			}
		}
	}
	return 1;
}
