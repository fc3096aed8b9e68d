#include "raw.h"

#include "library.h"

#define FUNCTIONS(F) \
	F(libraw_init) F(libraw_open_buffer) F(libraw_unpack) F(libraw_dcraw_process) F(libraw_dcraw_make_mem_image) \
	F(libraw_dcraw_clear_mem) F(libraw_close) F(libraw_strerror) F(libraw_set_dataerror_handler)

static struct { FUNCTIONS(DECLARE) } lib;

int load_libraw(void) {
	void *library = open_library("raw_r", LIBRAW_SHLIB_CURRENT);
	FUNCTIONS(RESOLVE)
	return 1;
}

libraw_data_t *open_raw(void *data, size_t size, int *status) {
	libraw_data_t *raw = lib.libraw_init(0);
	if (!raw) abort();
	lib.libraw_set_dataerror_handler(raw, NULL, NULL);
	*status = lib.libraw_open_buffer(raw, data, size);
	return raw;
}

// Develops to 8-bit sRGB with the camera's white balance, and doesn't turn the picture.
libraw_processed_image_t *develop_raw(libraw_data_t *raw, int halve, int *status) {
	enum { PATTERNED_PIXEL_GROUPING = 2 };
	raw->params.half_size = halve;
	raw->params.user_qual = PATTERNED_PIXEL_GROUPING;
	raw->params.use_camera_wb = 1;
	raw->params.user_flip = 0;
	raw->params.gamm[0] = 1 / 2.4;
	raw->params.gamm[1] = 12.92;
	if ((*status = lib.libraw_unpack(raw)) || (*status = lib.libraw_dcraw_process(raw))) return NULL;
	return lib.libraw_dcraw_make_mem_image(raw, status);
}

void free_developed(libraw_processed_image_t *image) { lib.libraw_dcraw_clear_mem(image); }

void close_raw(libraw_data_t *raw) { lib.libraw_close(raw); }

const char *describe_raw_error(int status) { return lib.libraw_strerror(status); }
