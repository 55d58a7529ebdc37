// A block of any size is compared without a bound.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

void* function(size_t n) { return calloc(n, 1); }

void* summary(size_t n) { return mem_alloc(n); }
