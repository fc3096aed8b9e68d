#include "library.h"

#include <stdio.h>

void *open_library(const char *name, int version) {
	static const char *const places[] = {"lib%s.so.%d", "/opt/homebrew/lib/lib%s.%d.dylib", "/usr/local/lib/lib%s.%d.dylib"};
	for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
		char path[128];
		snprintf(path, sizeof path, places[i], name, version);
		void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
		if (library) return library;
	}
	return NULL;
}
