#pragma once
#include <stddef.h>

// One image of libvips, as it passes through the steps that turn it into 8-bit RGB.
typedef struct {
	void *image;
	int width, height, bands, pages;
} still;

// Each returns 0 on failure, which last_vips_error then explains.
int load_vips(void);
int has_loader(const char *name);
int open_still(still *s, const char *loader, const void *data, size_t size);
void *still_pixels(still *s, int shrink);

void close_still(still *s, void *pixels);
const char *last_vips_error(void);
