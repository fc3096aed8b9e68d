#pragma once
#include <libraw/libraw.h>

int load_libraw(void);
libraw_data_t *open_raw(void *data, size_t size, int *status);
libraw_processed_image_t *develop_raw(libraw_data_t *raw, int halve, int *status);
void free_developed(libraw_processed_image_t *image);
void close_raw(libraw_data_t *raw);
const char *describe_raw_error(int status);
