#pragma once
// The loops over pixels. Rows are padded to 64 bytes and planes to 16 rows, so most need no special case at the edge.
#include <stdint.h>

typedef struct {
	uint8_t *pix;
	long stride; // negative to read from the bottom
	int width, height;
} plane;

void filter_rows(plane from, plane to, const int32_t *first, const int16_t *weights, int taps);
void halve(plane from, plane to);
void transpose(plane from, plane to);
void narrow(const uint8_t *from, long stride, int depth, plane to);
void split_rgb(const uint8_t *from, long stride, int bands, int background, plane y, plane cb, plane cr);
void remix(plane y, plane cb, plane cr, int black, const int32_t *matrix);
