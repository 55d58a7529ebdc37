// What every driver needs, in a form that summbv, KLEE and CBMC all take. The macro N is the input's size.
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CPROVER__
#define klee_make_symbolic(address, size, name) __CPROVER_havoc_object(address)
#define klee_assume(condition) __CPROVER_assume(condition)
#else
void klee_make_symbolic(void* address, size_t size, const char* name);
void klee_assume(uintptr_t condition);
#endif

#define MAKE_SYMBOLIC(variable) klee_make_symbolic(&(variable), sizeof(variable), #variable)

// Only the last byte is fixed, so the string has every length that fits.
#define MAKE_STRING(array) (MAKE_SYMBOLIC(array), (array)[sizeof(array) - 1] = 0)
