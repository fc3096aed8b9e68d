package db

// glibc gives each thread a heap of its own, and SQLite runs on any of Go's threads, so its caches would leave holes in
// all of them. SQLite allocates under one mutex anyway. This has to happen before Go starts a thread.

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
__attribute__((constructor)) static void albumen_one_arena(void) {
	if (!getenv("MALLOC_ARENA_MAX")) mallopt(M_ARENA_MAX, 1);
}
#endif
*/
import "C"
