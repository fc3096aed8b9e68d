#pragma once
// Libraries are opened on first need: linked in, they would cost every process some 200 shared objects at its start.
#include <dlfcn.h>

// Opens a library by the name and major version that Linux or Homebrew gives it, or returns NULL.
void *open_library(const char *name, int version);

// For lists of functions: a pointer to each, in a struct named lib, and the statement that fills it.
#define DECLARE(function) __typeof__(function) *function;
#define RESOLVE(function) if (!library || !(lib.function = dlsym(library, #function))) return 0;
