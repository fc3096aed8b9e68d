package codec

/*
#define _GNU_SOURCE
#include <pthread.h>

static void set_default_stack(size_t size) {
#ifdef __GLIBC__
	pthread_attr_t attributes;
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, size);
	pthread_setattr_default_np(&attributes);
	pthread_attr_destroy(&attributes);
#endif
}
*/
import "C"

import "runtime"

// Threads is how many one decode may use. More would cost memory and gain little.
var Threads = min(runtime.GOMAXPROCS(0), 4)

// ShrinkStacks gives new threads stacks of 2 MiB in place of 8. A limit on memory counts a stack in full, however little is used.
func ShrinkStacks() { C.set_default_stack(2 << 20) }
