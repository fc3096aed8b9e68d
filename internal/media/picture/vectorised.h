#pragma once
#include <stdint.h>

// Marks a function to be compiled twice on x86, the second time for AVX2, with the choice made when the program starts.
#if !defined(__x86_64__) || !defined(__GLIBC__)
#define VECTORISED
#elif __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#endif

// Marks a helper that must become part of its caller, to share its instructions and see its constants.
#define INLINED static inline __attribute__((always_inline))
