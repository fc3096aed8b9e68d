#include "vips.h"

#include "library.h"

// The few functions used are declared here: their ABI is stable, and the headers would bring a hundred packages.
typedef int operation(void *in, void **out, ...);
typedef int property(const void *image);
operation vips_premultiply, vips_unpremultiply, vips_cast_uchar;
property vips_image_get_width, vips_image_get_height, vips_image_get_bands, vips_image_get_n_pages, vips_image_hasalpha,
	vips_image_guess_interpretation;
int vips_init(const char *program);
void vips_cache_set_max(int operations);
size_t vips_type_find(const char *base, const char *name);
void vips_error_clear(void);
const char *vips_error_buffer(void);
int vips_colourspace(void *in, void **out, int space, ...);
int vips_icc_transform(void *in, void **out, const char *profile, ...);
int vips_extract_band(void *in, void **out, int band, ...);
int vips_shrink(void *in, void **out, double across, double down, ...);
void *vips_image_write_to_memory(void *image, size_t *size);
void g_object_unref(void *object);
void g_free(void *memory);
enum { ACCESS_SEQUENTIAL = 1, FAIL_ON_TRUNCATED = 1, INTERPRETATION_CMYK = 15, INTERPRETATION_SRGB = 22 };

#define FUNCTIONS(F) \
	F(vips_init) F(vips_cache_set_max) F(vips_error_clear) F(vips_error_buffer) F(vips_image_get_width) F(vips_image_get_height) \
	F(vips_image_get_bands) F(vips_image_get_n_pages) F(vips_image_hasalpha) F(vips_image_guess_interpretation) \
	F(vips_premultiply) F(vips_unpremultiply) F(vips_cast_uchar) F(vips_colourspace) F(vips_icc_transform) F(vips_extract_band) \
	F(vips_shrink) F(vips_type_find) F(vips_image_write_to_memory) F(g_object_unref) F(g_free)

static struct { FUNCTIONS(DECLARE) } lib;
static void *library;

int load_vips(void) {
	library = open_library("vips", 42);
	FUNCTIONS(RESOLVE)
	if (lib.vips_init("albumen")) return 0;
	lib.vips_cache_set_max(0);
	return 1;
}

int has_loader(const char *name) { return lib.vips_type_find("VipsOperation", name) != 0; }

const char *last_vips_error(void) { return lib.vips_error_buffer(); }

static void measure(still *s) {
	s->width = lib.vips_image_get_width(s->image);
	s->height = lib.vips_image_get_height(s->image);
	s->bands = lib.vips_image_get_bands(s->image);
}

// The loader is named, so that no file can reach those for PDF, SVG or ImageMagick.
int open_still(still *s, const char *loader, const void *data, size_t size) {
	int (*load)(const void *, size_t, void **, ...) = dlsym(library, loader);
	lib.vips_error_clear();
	if (!load || load(data, size, &s->image, "access", ACCESS_SEQUENTIAL, "fail_on", FAIL_ON_TRUNCATED, NULL)) return 0;
	measure(s);
	s->pages = lib.vips_image_get_n_pages(s->image);
	return 1;
}

#define APPLY(function, ...) \
	do { \
		void *out; \
		if (lib.function(s->image, &out, __VA_ARGS__)) return NULL; \
		lib.g_object_unref(s->image); \
		s->image = out; \
	} while (0)

void *still_pixels(still *s, int shrink) {
	if (lib.vips_image_guess_interpretation(s->image) == INTERPRETATION_CMYK) {
		APPLY(vips_icc_transform, "srgb", "embedded", 1, "input_profile", "cmyk", NULL);
	}
	APPLY(vips_colourspace, INTERPRETATION_SRGB, NULL);
	if (lib.vips_image_get_bands(s->image) > 4) APPLY(vips_extract_band, 0, "n", 4, NULL);
	if (shrink > 1) {
		int alpha = lib.vips_image_hasalpha(s->image);
		if (alpha) APPLY(vips_premultiply, NULL);
		APPLY(vips_shrink, shrink, shrink, NULL);
		if (alpha) APPLY(vips_unpremultiply, NULL);
	}
	APPLY(vips_cast_uchar, NULL);
	measure(s);
	size_t size;
	return lib.vips_image_write_to_memory(s->image, &size);
}

void close_still(still *s, void *pixels) {
	lib.g_free(pixels);
	if (s->image) lib.g_object_unref(s->image);
}
