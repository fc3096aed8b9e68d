// Plain loops, shaped so that compilers turn them into vector instructions on any processor.
#include "kernels.h"

#include <string.h>

#include "vectorised.h"

INLINED uint8_t clamp(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }

// Each row of `to` is a weighted sum of `taps` rows of `from`. Weights have 14 binary places, and sums 6.
VECTORISED void filter_rows(plane from, plane to, const int32_t *first, const int16_t *weights, int taps) {
	for (int y = 0; y < to.height; y++, weights += taps) {
		for (int x = 0; x < to.width; x += 64) {
			const uint8_t *restrict in = from.pix + first[y] * from.stride + x;
			uint8_t *restrict out = to.pix + y * to.stride + x;
			int16_t sum[64];
			for (int i = 0; i < 64; i++) sum[i] = 32;
			for (int tap = 0; tap < taps; tap++, in += from.stride) {
				// As two loops, GCC sees a rounding multiply of 16 bits; as one, it works at 32.
				int16_t weight = weights[tap], samples[64];
				for (int i = 0; i < 64; i++) samples[i] = in[i] << 7;
				for (int i = 0; i < 64; i++) sum[i] += (((samples[i] * weight) >> 14) + 1) >> 1;
			}
			for (int i = 0; i < 64; i++) {
				int16_t value = sum[i] >> 6;
				value = value < 0 ? 0 : value;
				out[i] = value > 255 ? 255 : value;
			}
		}
	}
}

// Averages pairs of pixels in each direction in which `to` is smaller. An odd edge must have been repeated.
VECTORISED void halve(plane from, plane to) {
	int down = to.height < from.height;
	for (int y = 0; y < to.height; y++) {
		const uint8_t *restrict a = from.pix + (y << down) * from.stride, *restrict b = a + down * from.stride;
		uint8_t *restrict out = to.pix + y * to.stride;
		if (to.width < from.width) {
			for (long x = 0; x < to.width; x++) out[x] = (a[2 * x] + a[2 * x + 1] + b[2 * x] + b[2 * x + 1] + 2) >> 2;
		} else {
			for (long x = 0; x < to.width; x++) out[x] = (a[x] + b[x] + (y & 1)) >> 1;
		}
	}
}

typedef uint8_t sixteen __attribute__((vector_size(16)));
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (sixteen){__VA_ARGS__})
#endif

INLINED void interleave(const sixteen *in, sixteen *out) {
	for (int i = 0; i < 8; i++) {
		out[2 * i] = SHUFFLE(in[i], in[i + 8], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
		out[2 * i + 1] = SHUFFLE(in[i], in[i + 8], 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
	}
}

// Four rounds of interleaving transpose a square of 16. Bands of 64 rows fill whole cache lines of `to`.
VECTORISED void transpose(plane from, plane to) {
	for (int band = 0; band < from.height; band += 64) {
		for (int x = 0; x < from.width; x += 16) {
			for (int y = band; y < band + 64 && y < from.height; y += 16) {
				sixteen a[16], b[16];
				const uint8_t *in = from.pix + y * from.stride + x;
				if (y + 16 <= from.height) {
					for (int i = 0; i < 16; i++) memcpy(&a[i], in + i * from.stride, 16);
				} else { // a plane that is read from the bottom has no padding to run into
					for (int i = 0; i < 16; i++) memcpy(&a[i], in + (y + i < from.height ? i : 0) * from.stride, 16);
				}
				interleave(a, b), interleave(b, a), interleave(a, b), interleave(b, a);
				for (int i = 0; i < 16; i++) memcpy(to.pix + (x + i) * to.stride + y, &a[i], 16);
			}
		}
	}
}

// Copies samples of `depth` bits to 8.
VECTORISED void narrow(const uint8_t *from, long stride, int depth, plane to) {
	for (int y = 0; y < to.height; y++, from += stride) {
		uint8_t *restrict out = to.pix + y * to.stride;
		if (depth == 8) {
			memcpy(out, from, to.width);
			continue;
		}
		const uint16_t *restrict in = (const uint16_t *)from;
		for (long x = 0; x < to.width; x++) out[x] = clamp((in[x] + (1 << (depth - 9))) >> (depth - 8));
	}
}

INLINED void split_row(const uint8_t *restrict in, int bands, int background,
		long width, uint8_t *restrict y, uint8_t *restrict cb, uint8_t *restrict cr) {
	for (long x = 0; x < width; x++) {
		int r = in[x * bands], g = in[x * bands + 1], b = in[x * bands + 2];
		if (bands == 4) {
			int alpha = in[x * bands + 3], behind = background * (255 - alpha) + 128;
			r = (r * alpha + behind) * 257 >> 16, g = (g * alpha + behind) * 257 >> 16, b = (b * alpha + behind) * 257 >> 16;
		}
		y[x] = (19595 * r + 38470 * g + 7471 * b + 32768) >> 16;
		cb[x] = (-11059 * r - 21709 * g + 32768 * b + (128 << 16) + 32767) >> 16;
		cr[x] = (32768 * r - 27439 * g - 5329 * b + (128 << 16) + 32767) >> 16;
	}
}

// Turns RGB, or RGBA over a grey background, into the Y'CbCr of JPEG.
VECTORISED void split_rgb(const uint8_t *from, long stride, int bands, int background, plane y, plane cb, plane cr) {
	for (long row = 0, at = 0; row < y.height; row++, from += stride, at += y.stride) {
		if (bands == 4) {
			split_row(from, 4, background, y.width, y.pix + at, cb.pix + at, cr.pix + at);
		} else {
			split_row(from, 3, background, y.width, y.pix + at, cb.pix + at, cr.pix + at);
		}
	}
}

// Converts 4:2:0 planes between two kinds of Y'CbCr. The matrix has 14 binary places: Y from Y, Cb and Cr, then Cb
// and Cr from Cb and Cr. Grey stays grey in every kind, so chroma never depends on Y.
VECTORISED void remix(plane y, plane cb, plane cr, int black, const int32_t *matrix) {
	int32_t m[7];
	memcpy(m, matrix, sizeof m);
	for (int row = 0; row < cb.height; row++) {
		uint8_t *restrict u = cb.pix + row * cb.stride, *restrict v = cr.pix + row * cr.stride;
		for (int half = 0; half < 2; half++) {
			uint8_t *restrict luma = y.pix + (2 * row + half) * y.stride;
			for (long x = 0; x < cb.width; x++) {
				int shift = m[1] * (u[x] - 128) + m[2] * (v[x] - 128) - m[0] * black + 8192;
				luma[2 * x] = clamp((m[0] * luma[2 * x] + shift) >> 14);
				luma[2 * x + 1] = clamp((m[0] * luma[2 * x + 1] + shift) >> 14);
			}
		}
		for (long x = 0; x < cb.width; x++) {
			int blue = u[x] - 128, red = v[x] - 128;
			u[x] = clamp(128 + ((m[3] * blue + m[4] * red + 8192) >> 14));
			v[x] = clamp(128 + ((m[5] * blue + m[6] * red + 8192) >> 14));
		}
	}
}
